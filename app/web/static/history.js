// Folds the server's steps into frames, which share whatever did not change between them.

import { lettersFor } from "affray/initials.js";

/** @type {Frame} */
const BLANK = {
  round: 0,
  turn: null,
  order: [],
  prompt: null,
  ended: false,
  map: null,
  sides: [],
  marks: [],
  combatants: new Map(),
};

export class FightHistory {
  /** Everything that was received, undone or not. @type {Moment[]} */
  #received = [];
  /** @type {Moment[] | null} */
  #story = null;

  /** @returns {Moment | undefined} */
  get last() {
    return this.#received.at(-1);
  }

  /** The moments that were not undone, oldest first. */
  get story() {
    if (!this.#story) {
      this.#story = [];
      for (let moment = this.last ?? null; moment; moment = moment.previous) {
        if (!moment.undo) this.#story.push(moment);
      }
      this.#story.reverse();
    }
    return this.#story;
  }

  /** @param {Step} step */
  add({ seq, scene, cast: changes, lines = [], back_to, goes_on = false }) {
    const { last } = this;
    if (last && seq <= last.seq) return;
    const before = last?.frame ?? BLANK;
    const combatants = changes ? applyChanges(before.combatants, changes) : before.combatants;
    const frame = { ...before, ...scene, combatants };
    const undo = back_to !== undefined;
    const previous = undo ? this.#received[indexAt(this.#received, back_to)] : (last ?? null);
    this.#received.push({ seq, frame, lines, previous, undo, goesOn: goes_on });
    this.#story = null;
  }
}

/**
 * The index of the last moment at or before a seq.
 * @param {Moment[]} moments
 * @param {number} seq
 */
export function indexAt(moments, seq) {
  let [low, high] = [0, moments.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (moments[middle].seq <= seq) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Everyone, in turn order once there is one. @param {Frame} frame */
export function inTurnOrder({ order, combatants }) {
  return [...new Set([...order, ...combatants.keys()])].flatMap((who) => combatants.get(who) ?? []);
}

/** @param {Frame["combatants"]} combatants @param {NonNullable<Step["cast"]>} changes */
function applyChanges(combatants, changes) {
  const next = new Map(combatants);
  for (const [who, fields] of changes) {
    if (fields) next.set(who, changed(who, fields, next));
    else next.delete(who);
  }
  return next;
}

/**
 * A token gets its letters when the players first see it, so that every screen has the same.
 * @param {string} who @param {Partial<Combatant>} fields @param {Frame["combatants"]} combatants
 */
function changed(who, fields, combatants) {
  const before = combatants.get(who);
  const one = /** @type {Combatant} */ ({ ...before, ...fields, who });
  if (before && (one.hidden || !before.hidden)) return one;
  const others = [...combatants.values()].filter((other) => other !== before);
  const rivals = others.filter(({ hidden }) => one.hidden || !hidden);
  return { ...one, letters: lettersFor(one.name, rivals) };
}
