// A caster's spells, each with its chance. The GM can reach any other from here.

import { get, optional } from "affray/api.js";
import { h, redraw } from "affray/dom.js";
import { icon } from "affray/icons.js";
import { percent, spaced, titled } from "affray/text.js";
import { button } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

/** @param {Console} panel @param {string} actor */
export function spellbook(panel, actor) {
  const known = panel.buttons.filter((one) => one.group === "spell" && one.command.actor === actor);
  const any = anySpellButton(panel, actor);
  if (!known.length) return any && h("div.row", null, any);
  const castable = (/** @type {Button} */ { verdict }) => Number(verdict.allowed);
  const rows = known
    .toSorted((one, other) => castable(other) - castable(one))
    .map((one) => spellButton(panel, one));
  return h(
    "details.fold.spellbook",
    { open: known.some(castable) },
    h("summary", null, `Spells (${known.length})`),
    h("div.spells.scrolls", null, rows, any),
  );
}

/** @param {Console} panel @param {Button} one */
function spellButton(panel, { label, command, verdict }) {
  const spell = /** @type {SpellPreview} */ (verdict.spell);
  const casting = { spell, previewed: command };
  const onclick = () => {
    const aimed = atPickedTarget(panel, command, spell);
    const more = { label, verdict: aimed ? null : verdict, offered: verdict, casting };
    return panel.busy || panel.compose(aimed ?? command, more);
  };
  const { allowed, error } = verdict;
  const props = { type: "button", key: command.spell, onclick, "aria-disabled": panel.busy };
  return h(
    "button.action.spell",
    { ...props, class: !allowed && "barred", title: error?.message },
    h("b", null, label),
    " ",
    h("small.time", null, allowed ? timeText(spell) : [icon("barred"), spaced(error?.code ?? "")]),
    " ",
    h("span.chance", null, spell.casting_number ? percent(spell.chance) : "no roll"),
    " ",
    h("small.gist", null, spell.automation !== "full" && h("span.tag", null, "GM"), spell.summary),
  );
}

/**
 * The offer, turned on whoever was picked for this turn if the spell is meant for his side.
 * @param {Console} panel @param {Json} command @param {SpellPreview} spell
 */
function atPickedTarget({ targets, frame: { combatants } }, command, { friendly, dispels }) {
  const [caster, picked] = [command.actor, targets.get(command.actor)].map((w) =>
    combatants.get(w),
  );
  const begun = caster?.effects.some(({ name }) => name === "casting");
  if (!picked || begun || !(dispels || (picked.side === caster?.side) === Boolean(friendly))) {
    return null;
  }
  if (command.targets?.length) return { ...command, targets: [picked.who] };
  return command.target ? { ...command, target: picked.who } : null;
}

/** @param {SpellPreview} spell */
export function timeText({ halves }) {
  return ["", "half", "full"][halves] || `${halves} halves`;
}

/** @param {Console} panel @param {string} actor */
export function anySpellButton(panel, actor) {
  if (!panel.gm || !panel.frame.round || !panel.frame.combatants.get(actor)?.sheet?.mag)
    return null;
  const open = async () => {
    /** @type {Casting} */
    const casting = { spell: null, previewed: {}, lores: {} };
    panel.compose({ type: "cast", actor }, { label: "Cast any spell", casting });
    casting.lores = byLore((await optional(get("api/content")))?.spells ?? []);
    redraw();
  };
  return button("Cast any spell", open);
}

/** @param {Json[]} spells @returns {Record<string, [string, string][]>} */
function byLore(spells) {
  /** @type {Record<string, [string, string][]>} */
  const lores = {};
  const easiestFirst = spells.toSorted((one, other) => one.casting_number - other.casting_number);
  for (const { id, name, lore, casting_number } of easiestFirst) {
    const label = casting_number ? `${name} (${casting_number})` : name;
    (lores[titled(lore ?? "no lore")] ??= []).push([id, label]);
  }
  return Object.fromEntries(
    Object.entries(lores).sort(([one], [other]) => one.localeCompare(other)),
  );
}
