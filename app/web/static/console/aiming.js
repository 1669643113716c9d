// A spell's template on the map while it is being aimed, and who would be caught.

import { aimedBy, caughtBy } from "affray/console/casting.js";
import { h } from "affray/dom.js";
import { boundsOf, drawTemplate } from "affray/field/templates.js";

const STEPS_A_YARD = 2;

/**
 * @param {Draft} draft @param {Casting} casting @param {Frame} frame
 * @param {(at: Point) => void} aim
 * @returns {Overlay}
 */
export function aiming({ values, picking, verdict }, { spell, previewed }, frame, aim) {
  if (!spell) return {};
  const at = values.at?.map(Number);
  const aimed = aimedBy(spell, frame) === "at" && picking !== "toward";
  const yards = picking !== "toward" && spell.range;
  const rings = yards ? [{ yards, label: `range ${yards} yd` }] : [];
  /** @param {Scene} scene */
  const draw = (scene) => [
    spell.area &&
      h(
        "g.aimed",
        {
          class: verdict?.error && "refused",
          transform: ahead(spell.area, previewed.at, at, scene),
        },
        drawTemplate(spell.area, scene.camera),
      ),
    caughtBy(spell, frame, values.actor).map(({ who, partly, friend }) => {
      const spot = scene.spots.get(who);
      const props = { key: who, class: [partly && "partly", friend && "friend"] };
      return (
        spot && h("circle.in-area", { ...props, cx: spot.x, cy: spot.y, r: scene.radius * 1.5 })
      );
    }),
  ];
  const shown = { rings, draw, inView: spell.area ? boundsOf(spell.area) : [] };
  if (!aimed) return shown;
  return {
    ...shown,
    ...(spell.area && { pins: [] }),
    grabs: true,
    gesture: (start) => drag(start, at, spell, frame, aim),
  };
}

/**
 * A circle that is pressed moves with the pointer. Any other press aims at that very place.
 * @param {Pointer} start @param {Point | undefined} at @param {SpellPreview} spell
 * @param {Frame} frame @param {(at: Point) => void} aim
 * @returns {Gesture}
 */
function drag(start, at, { area }, frame, aim) {
  const held = at && [at[0] - start.at[0], at[1] - start.at[1]];
  const [dx, dy] = held && Math.hypot(...held) < (area?.radius ?? 0) ? held : [0, 0];
  const snapped = (/** @type {number} */ yards) => Math.round(yards * STEPS_A_YARD) / STEPS_A_YARD;
  /** @param {Pointer} now */
  const move = ({ at: [x, y] }) => aim([snapped(x + dx), snapped(y + dy)]);
  const tapped = frame.combatants.get(start.who ?? "")?.at ?? start.at.map(snapped);
  return {
    move,
    end: (now, _, dragged) => (dragged ? move(now) : aim(/** @type {Point} */ (tapped))),
  };
}

/**
 * Until the server has caught up with the pointer, its last outline is slid or turned to follow.
 * @param {Template} area @param {Point | undefined} was @param {Point | undefined} now @param {Scene} scene
 */
function ahead(area, was, now, { camera }) {
  if (!was || !now?.every(Number.isFinite)) return null;
  const [from, to, pivot] = [was, now, area.centre].map((point) => camera.toScreen(point));
  if (area.radius) return `translate(${to.x - from.x} ${to.y - from.y})`;
  const angle = (/** @type {Spot} */ { x, y }) =>
    (Math.atan2(y - pivot.y, x - pivot.x) * 180) / Math.PI;
  return `rotate(${angle(to) - angle(from)} ${pivot.x} ${pivot.y})`;
}
