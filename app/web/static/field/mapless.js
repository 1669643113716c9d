// A picture for a fight with no coordinates: each melee is a cluster in the middle, and those who
// stand clear wait with their side at the edges. Distances mean nothing.

const APART = 3.2;
const MELEE_SPACING = 2.8;

/**
 * @param {Frame} frame
 * @param {number} aspect The picture's width over its height.
 * @returns {Map<string, Point>}
 */
export function arrange(frame, aspect) {
  const groups = findMelees(frame);
  const melees = groups.filter((group) => group.length > 1);
  const clear = groups.filter((group) => group.length === 1).flat();
  const places = new Map();
  const edge = placeMelees(melees, frame.sides, aspect, places);
  const rows = Math.max(4, Math.ceil(Math.sqrt((2 * frame.combatants.size) / aspect)));
  const reached = [edge, edge];
  frame.sides.forEach((side, index) => {
    const waiting = clear.filter((one) => one.side === side);
    const flank = index % 2;
    waiting.forEach((one, n) => {
      const column = Math.floor(n / rows);
      const height = Math.min(rows, waiting.length - column * rows);
      const x = (reached[flank] + column * APART * 1.2) * (flank ? 1 : -1);
      places.set(one.who, [x, ((height - 1) / 2 - (n % rows)) * APART]);
    });
    reached[flank] += Math.ceil(waiting.length / rows) * APART * 1.2;
  });
  return places;
}

/** Those joined by a chain of engagements. @param {Frame} frame */
function findMelees({ combatants }) {
  const placed = new Set();
  return [...combatants.values()].flatMap((first) => {
    if (placed.has(first.who)) return [];
    const group = [first];
    placed.add(first.who);
    for (const one of group) {
      for (const who of one.engaged) {
        const other = combatants.get(who);
        if (other && !placed.has(who)) group.push(other);
        placed.add(who);
      }
    }
    return [group];
  });
}

/**
 * @param {Combatant[][]} melees @param {string[]} sides @param {number} aspect
 * @param {Map<string, Point>} places Filled in.
 * @returns {number} How far from the middle the flanks begin.
 */
function placeMelees(melees, sides, aspect, places) {
  const radii = melees.map(({ length }) =>
    Math.max(MELEE_SPACING * (length > 2 ? 1.2 : 0.6), (length * MELEE_SPACING) / (2 * Math.PI)),
  );
  const cell = 2 * Math.max(0, ...radii) + APART * 1.2;
  const columns = Math.max(1, Math.round(Math.sqrt((melees.length * aspect) / 2.5)));
  const rows = Math.ceil(melees.length / columns);
  const rowHeight = melees.every(({ length }) => length === 2) ? APART * 1.2 : cell;
  melees.forEach((melee, index) => {
    const x = ((index % columns) - (columns - 1) / 2) * cell;
    const y = ((rows - 1) / 2 - Math.floor(index / columns)) * rowHeight;
    melee.sort((one, other) => sides.indexOf(one.side) - sides.indexOf(other.side));
    const hub = melee.find(
      ({ engaged }) => melee.length > 2 && engaged.length === melee.length - 1,
    );
    const rim = melee.filter((one) => one !== hub);
    if (hub) places.set(hub.who, [x, y]);
    rim.forEach((one, n) => {
      const angle = Math.PI + (2 * Math.PI * n) / rim.length;
      const radius = radii[index];
      places.set(one.who, [x + Math.cos(angle) * radius, y + Math.sin(angle) * radius]);
    });
  });
  return Math.max(6, (columns * cell) / 2 + APART);
}
