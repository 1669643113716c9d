// Folds the server's steps into frames, which share whatever did not change between them.

/** @type {Frame} */
const BLANK = {
  round: 0,
  turn: null,
  next: null,
  order: [],
  groups: [],
  prompt: null,
  ended: false,
  map: null,
  sides: [],
  marks: [],
  combatants: new Map(),
};

export class FightHistory {
  /** The last step received, as the server needs it to resume. @type {Json | null} */
  checkpoint = null;
  /** False if it begins with a snapshot from the middle of the fight. */
  isWhole = false;
  /** Everything that was received, undone or not. @type {Moment[]} */
  #received = [];
  /** @type {Moment[] | null} */
  #story = null;

  /** @returns {Moment | undefined} */
  get last() {
    return this.#received.at(-1);
  }

  /** How many commits it covers. */
  get span() {
    return (this.last?.seq ?? 0) - (this.#received[0]?.seq ?? 0);
  }

  /** The moments that were not undone, oldest first, each linked to the one before. */
  get story() {
    this.#story ??= storyUpTo(this.last ?? null);
    return this.#story;
  }

  /** @param {Step} step */
  add({ seq, time, scene, cast: changes, lines = [], back_to, goes_on = false, run }) {
    const { last } = this;
    const before = last?.frame ?? BLANK;
    const combatants = changes ? applyChanges(before.combatants, changes) : before.combatants;
    const frame = { ...before, ...scene, combatants };
    const previous = back_to === undefined ? (last ?? null) : this.#at(back_to);
    const undo = back_to !== undefined;
    this.#received.push({ seq, frame, lines, previous, undo, goesOn: goes_on, run });
    this.isWhole ||= seq === 1 && time !== undefined;
    this.checkpoint = time ? { after: seq, time } : null;
    this.#story = null;
  }

  /** Takes over another's moments. @param {FightHistory} other */
  replaceWith(other) {
    [this.#received, this.#story] = [other.#received, other.#story];
    [this.checkpoint, this.isWhole] = [other.checkpoint, other.isWhole];
    return this;
  }

  /** Null if that is before all that was received. @param {number} seq */
  #at(seq) {
    const moment = this.#received[indexAt(this.#received, seq)];
    return moment.seq <= seq ? moment : null;
  }
}

/**
 * While someone hidden has a round's last turn, players see the next round begin. If he then shows
 * himself, it had not begun, and the story is told without that false start.
 * @param {Moment | null} last
 */
function storyUpTo(last) {
  /** @type {Moment[]} */
  const story = [];
  for (let moment = last; moment; moment = moment.previous) {
    if (moment.undo) continue;
    const [told, later] = [{ ...moment }, story.at(-1)];
    if (later && later.frame.round < moment.frame.round) {
      const retraction = later.lines.findIndex(([tone]) => tone === "round");
      later.lines = later.lines.filter((_, index) => index !== retraction);
      told.frame = { ...told.frame, round: later.frame.round, turn: null, next: null };
      told.lines = told.lines.filter(([tone]) => tone !== "round" && tone !== "turn");
    }
    if (later) later.previous = told;
    story.push(told);
  }
  return story.reverse();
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
    if (fields) next.set(who, /** @type {Combatant} */ ({ ...next.get(who), ...fields, who }));
    else next.delete(who);
  }
  return next;
}
