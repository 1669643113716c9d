// A combatant's two state machines, with the present state lit.

import { h } from "affray/dom.js";

const WIDTH = 260;
const NODE = { width: 56, height: 22 };

/** @param {Combatant} one @param {Machines} machines */
export function machinesOf(one, { altitude, grapple }) {
  const [free, ...holds] = grapple.states;
  return h(
    "div.machines",
    null,
    diagram("Altitude", altitude.states, altitude.arrows, one.altitude),
    diagram("Grapple", [holds[0], free, ...holds.slice(1)], grapple.arrows, one.grapple),
  );
}

/**
 * States in a row. Arrows to the right arch over it, and arrows to the left run under it.
 * @param {string} title @param {string[]} states @param {[string, string][]} arrows
 * @param {string} now
 */
function diagram(title, states, arrows, now) {
  /** @param {string} state */
  const xOf = (state) => (WIDTH * (states.indexOf(state) + 0.5)) / states.length;
  const spans = arrows.map(([from, to]) => states.indexOf(to) - states.indexOf(from));
  /** @param {number} span */
  const rise = (span) => NODE.height / 2 + 3 + 7 * Math.abs(span);
  const [top, bottom] = [rise(Math.max(...spans)), rise(Math.min(...spans))];
  const edges = arrows.map(([from, to], index) => {
    const [span, way] = [spans[index], Math.sign(spans[index])];
    const inset = way * (26 - 9 * Math.abs(span));
    const [x1, x2, y] = [xOf(from) + inset, xOf(to) - inset, (-way * NODE.height) / 2];
    const peak = -way * (rise(span) + 2);
    const d = `M${x1} ${y}C${x1} ${peak} ${x2} ${peak} ${x2} ${y}`;
    const head = `M${x2} ${y}l-3 ${-way * 5}h5z`;
    return h(
      "g.edge",
      { class: from === now && "open" },
      h("path", { d }),
      h("path.tip", { d: head }),
    );
  });
  const nodes = states.map((state) =>
    h(
      "g.state",
      { class: state === now && "lit", transform: `translate(${xOf(state)})` },
      h("rect", { ...NODE, x: -NODE.width / 2, y: -NODE.height / 2, rx: 11 }),
      h("text", null, state),
    ),
  );
  const viewBox = `0 ${-top} ${WIDTH} ${top + bottom}`;
  return h("svg", { viewBox, role: "img", "aria-label": `${title}: ${now}` }, edges, nodes);
}
