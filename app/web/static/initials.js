// The letters on a token, chosen to differ from those of everyone who joined earlier.

/**
 * "Old Marten" is OM and "Goblin 3" is G3. A "Ghoul 3" who joins the goblins is Gh3.
 * @param {string} name
 * @param {Combatant[]} others
 */
export function lettersFor(name, others) {
  const { kind, number } = kindAndNumber(name);
  const otherKinds = others.filter((one) => kindAndNumber(one.name).kind !== kind);
  const sameKind =
    number && others.find((one) => !otherKinds.includes(one) && /\d$/.test(one.letters));
  const taken = new Set(otherKinds.map(stemOf));
  const stems = stemsFor(kind, Boolean(number));
  return (
    (sameKind ? stemOf(sameKind) : (stems.find((stem) => !taken.has(stem)) ?? stems[0])) + number
  );
}

/** @param {string} name */
function kindAndNumber(name) {
  const [, kind = name, number = ""] = name.match(/^(.*\p{L}.*?)[^\p{L}\p{N}]+(\d+)$/u) ?? [];
  return { kind, number: number.slice(-3) };
}

/** @param {Combatant} one */
function stemOf({ letters }) {
  return letters.replace(/\d+$/, "");
}

/** The plainest first. @param {string} kind @param {boolean} numbered */
function stemsFor(kind, numbered) {
  const words = kind.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’]*/gu) ?? [kind];
  const [first, ...rest] = [...words.join("")];
  const seconds =
    words.length > 1 ? [[...words[words.length - 1]][0].toUpperCase(), ...rest] : rest;
  return [...(numbered ? [""] : []), ...seconds, ""].map((second) => first.toUpperCase() + second);
}
