// Reads [{name, schema, values, draft}] from each line, and answers with a line that lists the
// values that Ajv, with its default checks, does not accept.
import { createInterface } from "node:readline";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";

// These only shape the code that Ajv generates, and halve the time that it takes to do so.
const options = { code: { optimize: false }, inlineRefs: false };
const compiled = {};

function rejected({ name, schema, values, draft = 7 }) {
  const Draft = draft === 2020 ? Ajv2020 : Ajv;
  const validate = (compiled[`${name} ${draft}`] ??= new Draft(options).compile(schema));
  return values.filter((value) => !validate(value)).map((value) => [name, value]);
}

for await (const line of createInterface(process.stdin)) {
  console.log(JSON.stringify(JSON.parse(line).flatMap(rejected)));
}
