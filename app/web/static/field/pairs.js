// A rider and his mount are one piece: they share a spot, and he sits on its back.

import { h } from "affray/dom.js";

// A beast seen from the side, under a rider's shape of radius 8 that is centred at (-1, -5).
const BEAST =
  "M-15 8a6 6 0 0 1 6-6H6l4.5-7.5 1-3.5 2.5 3 6 5.5-2 3-4-1.5V12a5 5 0 0 1-5 5H-9a6 6 0 0 1-6-6z";

/** Those who are drawn on another's back. @param {Frame} frame */
export function ridersIn(frame) {
  return [...frame.combatants.values()].filter(({ riding }) => frame.combatants.has(riding ?? ""));
}

/** @param {Combatant} one @param {Frame} frame @returns {"rider" | "mount" | null} */
export function partOf({ who, riding }, { combatants }) {
  if (riding && combatants.has(riding)) return "rider";
  for (const other of combatants.values()) if (other.riding === who) return "mount";
  return null;
}

/** A mount's shape and letters, in place of its side's usual shape. @param {Combatant} one @param {string} side */
export function beast({ letters, hidden }, side) {
  const size = Math.min(7.5, 24 / [...letters].length);
  return h(
    "g.face.beast",
    { class: [side, hidden && "unseen"] },
    h("path.shape", { d: BEAST }),
    h("text", { y: 11.5, "font-size": size }, letters),
  );
}
