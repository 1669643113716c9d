// Plays one seat over HTTP until the fight ends, and prints what the players are told.
//
//   affray schema types/all | npx json2ts > affray.d.ts
//   npx tsc --ignoreConfig --strict --module nodenext seat-bot.mts
//   node seat-bot.mjs 'http://127.0.0.1:8000/#token=THE_SEATS_TOKEN'

import type {
  Command,
  Legal,
  PlayerCommandAnswer,
  PlayerLiveCommit,
  PlayerStateAt,
  PlayerStateView,
} from "./affray.js";

declare const process: { argv: string[] };

const link = new URL(process.argv[2]);
const headers = { Authorization: `Bearer ${link.hash.replace("#token=", "")}` };

async function get(path: string): Promise<Response> {
  const response = await fetch(new URL(path, link), { headers });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

const me: { encounter: string; seats: string[] } = await (await get("api/me")).json();
const route = (name: string) => `api/encounters/${encodeURIComponent(me.encounter)}/${name}`;

/** Answers any question, strikes a foe if it can, and otherwise passes. */
function choose(legal: Command[], state: PlayerStateView): Command | undefined {
  const sideOf = (who: string) => state.combatants[who].side;
  return (
    legal.find((command) => command.type === "answer") ??
    legal.find(
      (command) =>
        (command.type === "standard_attack" || command.type === "charge") &&
        sideOf(command.target) !== sideOf(command.actor),
    ) ??
    legal.find((command) => command.type === "end_turn")
  );
}

/** Acts if the seat has something to do, and gives the fight as it was before that. */
async function play(): Promise<PlayerStateAt> {
  const now: PlayerStateAt = await (await get(route("state"))).json();
  const { seq, legal }: Legal = await (await get(route("legal"))).json();
  const commands = legal.map((offer) => offer.command);
  const command = seq === now.seq && choose(commands, now.state);
  if (command) {
    // With `expect_seq`, nothing happens if the fight has moved on meanwhile.
    const body = JSON.stringify({ ...command, expect_seq: seq } satisfies Command);
    const sent = await fetch(new URL(route("commands"), link), { method: "POST", headers, body });
    const answer: PlayerCommandAnswer = await sent.json();
    if (!answer.ok && answer.error.code !== "stale_seq") throw new Error(answer.error.message);
    if (!answer.ok) return play();
  }
  return seq === now.seq ? now : play();
}

async function* commitsAfter(seq: number): AsyncGenerator<PlayerLiveCommit> {
  const { body } = await get(route(`events?after=${seq}`));
  let unfinished = "";
  for await (const text of body!.pipeThrough(new TextDecoderStream())) {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop()!;
    for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice(6));
  }
}

const { seq, state } = await play();
if (!state.ended) {
  for await (const commit of commitsAfter(seq)) {
    for (const sentence of commit.text) if (sentence) console.log(sentence);
    if (commit.events.some((event) => event.type === "encounter_ended")) break;
    await play();
  }
}
