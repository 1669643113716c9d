// The round, whose turn it is, and who is being asked for what.

import { h } from "affray/dom.js";
import { badge } from "affray/field/token.js";
import { counted, nameOf, promptText } from "affray/text.js";

/** @param {Frame} frame @param {string[]} seats The combatants whom the viewer plays. */
export function banner(frame, seats = []) {
  const actor = frame.ended ? undefined : frame.combatants.get(frame.turn ?? "");
  const asked = frame.prompt;
  const ours = seats.includes(asked?.who ?? actor?.who ?? "");
  return h(
    "section.banner",
    { "aria-label": "Now", "aria-live": "polite", class: ours && "ours" },
    frame.round > 0 && h("p.round", null, "Round ", h("b", null, frame.round)),
    actor && badge(actor, frame.sides),
    h("h2", null, headline(frame, actor)),
    actor?.halves !== undefined && halves(actor.halves),
    asked ? h("p.asked", null, asking(frame, asked)) : actor && upNext(frame),
  );
}

/** @param {Frame} frame @param {Combatant | undefined} actor */
function headline({ ended, round }, actor) {
  if (actor) return `${actor.name}’s turn`;
  return ended ? "The fight is over" : round ? "Between turns" : "Before the fight";
}

/** @param {Frame} frame @param {Question} question */
function asking(frame, question) {
  const others = question.also?.length ? ` and ${counted(question.also.length, "other")}` : "";
  return `Waiting for ${question.name}${others} to ${promptText(question)}`;
}

/** @param {number} left */
function halves(left) {
  const pips = Array.from({ length: Math.max(2, left) }, (_, n) =>
    h("i", { class: n < left && "left" }),
  );
  return h("p.halves", null, pips, `${counted(left, "half action")} left`);
}

/** @param {Frame} frame */
function upNext(frame) {
  const name = frame.next !== null && h("b", null, nameOf(frame, frame.next));
  return name && h("p.next", null, "Next in order: ", name);
}
