// Formats names, numbers and prompts for display.

/** @type {Record<Altitude, string>} */
export const ALTITUDES = { ground: "Ground", hovering: "Hovering", low: "Low", high: "High" };

/** @param {string} name Such as "dodge_blow". */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} name */
export function titled(name) {
  return spaced(name).replace(/^./u, (first) => first.toUpperCase());
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** As in "Ann, Bob and Cat". @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** @param {number} yards */
export function yardsText(yards) {
  return `${Number(yards.toFixed(1))} yd`.replace("-", "−");
}

/** Never rounds a chance to "0%" or "100%". @param {number} chance */
export function percent(chance) {
  if (chance > 1e-9 && chance < 0.005) return "<1%";
  if (chance < 1 - 1e-9 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/**
 * Keeps a number at the end, since "Goblin 1" and "Goblin 2" differ only in that.
 * @param {string} text
 * @param {number} most
 */
export function shortened(text, most) {
  const letters = [...text];
  const number = text.match(/ \d{1,4}$/)?.[0] ?? "";
  if (letters.length <= most) return text;
  return `${letters.slice(0, most - 1 - number.length).join("")}…${number}`;
}

/** @param {Frame} frame @param {string | null | undefined} who */
export function nameOf(frame, who) {
  // Someone who has left the fight may still be asked for a die.
  const asked = [frame.prompt, ...(frame.prompt?.also ?? [])].find((one) => one?.who === who);
  return frame.combatants.get(who ?? "")?.name ?? asked?.name ?? who ?? "";
}

/** @param {Question} question */
export function promptText({ purpose, die, label }) {
  if (die && label) return `roll d${die} for ${label}`;
  if (die) return `roll d${die} ${purpose === "hit" ? "to hit" : `for ${spaced(purpose)}`}`;
  return purpose === "defence" ? "choose a defence" : `decide on ${titled(purpose)}`;
}

/** "Goblin 3" is a "Goblin". @param {string} name */
export function kindOf(name) {
  return name.replace(/(?<=\S) \d+$/, "");
}

/** Whatever their case and accents. @param {string} text @param {string} words */
export function holdsWords(text, words) {
  const plain = (/** @type {string} */ some) =>
    some.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return plain(words)
    .split(/\s+/)
    .every((word) => plain(text).includes(word));
}
