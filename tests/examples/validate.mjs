// Reads [{name, schema, values}] as JSON, and prints the values that default Ajv does not accept.
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";

const rejected = [];
for (const { name, schema, values, draft } of JSON.parse(readFileSync(0, "utf8"))) {
  const validate = (draft === 2020 ? new Ajv2020() : new Ajv()).compile(schema);
  rejected.push(...values.filter((value) => !validate(value)).map((value) => [name, value]));
}
console.log(JSON.stringify(rejected));
