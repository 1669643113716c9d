// The side, name and spot that a newcomer gets unless the GM says otherwise.

import { get, withQuery } from "affray/api.js";

const YARDS = { sides: 10, fellows: 3 };
const RANK = 5;

/**
 * The side of the last one like him. A foe never follows the party's ally, nor someone hidden,
 * whose side may be a secret.
 * @param {Frame} frame @param {boolean} player @param {boolean} hidden
 */
export function usualSide({ combatants }, player, hidden) {
  const everyone = [...combatants.values()].filter(
    (one) => !one.neutral && (hidden || !one.hidden),
  );
  const ours = new Set(everyone.flatMap((one) => (one.player ? one.side : [])));
  const latest = everyone.findLast((one) =>
    player ? one.player : !ours.has(one.side) && one.side !== "Party",
  );
  return latest?.side ?? (player ? "Party" : "Foes");
}

/**
 * One more of a kind that is already there gets a number.
 * @param {Json} join
 * @param {Set<string>} taken
 * @returns {Json}
 */
export function named(join, taken) {
  const name = join.name ?? join.profile.name ?? "Stranger";
  const who = join.who ?? name;
  const alone = (join.count ?? 1) === 1;
  const another = taken.has(who) && !join.carried;
  return { ...join, name, who, count: alone && !another ? undefined : (join.count ?? 1) };
}

/**
 * Among terrain, the server knows where there is room.
 * @param {import("affray/console/console.js").Console} panel
 * @param {Json} join @param {number} count
 * @returns {Promise<(Point | undefined)[]>}
 */
export async function spotsFor({ frame, fight: encounter }, { side = "", hidden }, count) {
  if (frame.terrain) return get(withQuery("dashboard/spots", { encounter, side, hidden, count }));
  return Array.from({ length: count }, (_, index) => spotFor(frame, side, index));
}

/**
 * Below the last of his side, or else in a column of its own. The hidden take up no room, or the
 * gap would give them away.
 * @param {Frame} frame
 * @param {string} side
 * @param {number} index
 * @returns {Point | undefined}
 */
function spotFor({ map, combatants }, side, index) {
  if (map === false) return undefined;
  const seen = [...combatants.values()].filter(({ hidden }) => !hidden);
  const fellows = seen.flatMap((one) => (one.side === side && one.at ? [one.at] : []));
  const [last] = fellows.sort((one, other) => one[1] - other[1]);
  const column = new Set(seen.map((one) => one.side)).size;
  const [x, y] = last ? [last[0], last[1] - YARDS.fellows] : [column * YARDS.sides, 0];
  return [x + Math.floor(index / RANK) * YARDS.fellows, y - (index % RANK) * YARDS.fellows];
}
