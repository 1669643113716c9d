// The buttons for a turn. Only one target's are shown, so twenty foes take no more room than one.

import { fightPath } from "affray/api.js";
import { spellbook } from "affray/console/spellbook.js";
import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";
import { nameOf, spaced } from "affray/text.js";
import { button } from "affray/widgets.js";

/** @import { Console } from "affray/console/console.js" */

const COSTS = ["free", "half", "full"];
const SHORTCUTS = /** @type {Record<string, string>} */ ({
  standard_attack: "A",
  charge: "C",
  move: "M",
  end_turn: "E",
});

/**
 * The target last picked, or else the first that something can be done to.
 * @param {Console} panel
 * @param {string | null} actor
 */
export function targetOf({ buttons, targets, frame }, actor) {
  const aimed = withTargets(buttons, actor);
  const wanted = targets.get(actor ?? "") ?? frame.combatants.get(actor ?? "")?.partner;
  const picked = aimed.find(({ command }) => command.target === wanted);
  const likely = aimed.find(({ common, verdict }) => common && verdict.allowed);
  return /** @type {string | undefined} */ ((picked ?? likely ?? aimed[0])?.command.target);
}

/** @param {Button[]} buttons @param {string | null} actor */
function withTargets(buttons, actor) {
  return buttons.filter(({ group, command }) => group === "target" && command.actor === actor);
}

/** @param {Console} panel */
export function turn(panel) {
  const { buttons, frame } = panel;
  const actors = [...new Set(buttons.map(({ command }) => command.actor))];
  const others = actors.filter((who) => who !== frame.turn);
  const ours = frame.turn !== null && actors.includes(frame.turn);
  const aside = others.map((who) => outOfTurn(panel, who));
  return ours
    ? ownTurn(panel, /** @type {string} */ (frame.turn), aside)
    : notOurTurn(panel, aside);
}

/** @param {Console} panel @param {Child} aside */
function notOurTurn({ frame }, aside) {
  return [
    h("p.quiet", null, `It is ${nameOf(frame, frame.turn)}’s turn.`),
    h("details.fold", null, h("summary", null, "Act out of turn"), aside),
  ];
}

/** @param {Console} panel @param {string} actor @param {Child} aside */
function ownTurn(panel, actor, aside) {
  const shown = buttonsOf(panel, actor);
  const common = shown.filter((one) => one.common);
  /** @param {Button[]} some */
  const grid = (some) =>
    h(
      "div.actions",
      null,
      some.map((one) => action(panel, one, common)),
    );
  const [path, intent] = [fightPath(panel.fight, "autoplay"), `play ${panel.history.last?.seq}`];
  const autoplay = () =>
    panel.busy || panel.write((write) => write.post(path, { who: actor }, intent));
  const monster = panel.gm && !panel.frame.combatants.get(actor)?.player;
  return h(
    "div.turn",
    { key: actor },
    h("h2.unseen", null, `Actions for ${nameOf(panel.frame, actor)}`),
    spellbook(panel, actor),
    targetMenu(panel, actor),
    grid(common.filter(({ group }) => group === "target")),
    grid(allowedFirst(common.filter(({ group }) => group === "movement" || group === "other"))),
    h(
      "details.fold",
      null,
      h("summary", null, "More actions"),
      grid(allowedFirst(shown.filter((one) => !one.common))),
      aside,
    ),
    h(
      "footer.row",
      null,
      common.filter(({ group }) => group === "end").map((one) => action(panel, one, common)),
      monster &&
        button("Play this turn for me", autoplay, {
          "aria-keyshortcuts": "P",
          "aria-disabled": panel.busy,
        }),
    ),
  );
}

/** @param {Button[]} buttons */
function allowedFirst(buttons) {
  return buttons.toSorted(
    (one, other) => Number(other.verdict.allowed) - Number(one.verdict.allowed),
  );
}

/** @param {Console} panel @param {string} actor */
function outOfTurn(panel, actor) {
  const buttons = buttonsOf(panel, actor).map((one) => action(panel, one, []));
  const title = `${nameOf(panel.frame, actor)}, out of turn`;
  return h(
    "div",
    { key: actor, role: "group", "aria-label": title },
    h("h3", null, title),
    spellbook(panel, actor),
    targetMenu(panel, actor),
    h("div.actions", null, buttons),
  );
}

/** @param {Console} panel @param {string} actor */
function buttonsOf(panel, actor) {
  const target = targetOf(panel, actor);
  return panel.buttons.filter(
    ({ group, command }) =>
      command.actor === actor &&
      group !== "spell" &&
      (group !== "target" || command.target === target),
  );
}

/** @param {Console} panel @param {string} actor */
function targetMenu(panel, actor) {
  const aimed = withTargets(panel.buttons, actor);
  const targets = [...new Set(aimed.map(({ command }) => command.target))];
  if (!targets.length) return null;
  const options = targets.map((who) =>
    h("option", { value: who, key: who }, nameOf(panel.frame, who)),
  );
  const oninput = (/** @type {Json} */ event) => panel.targets.set(actor, event.target.value);
  const select = h(
    "select",
    { value: targetOf(panel, actor), oninput, "aria-label": "Target" },
    options,
  );
  return h("label.target", null, "Target", select);
}

/** @param {Console} panel @param {Button} one @param {Button[]} common Those that may have a key. */
function action(panel, one, common) {
  const { label, group, command, lead, verdict, warning } = one;
  const { allowed, error, cost, needs } = verdict;
  const foremost = common.find((other) => other.command.type === command.type) === one;
  const key = foremost ? SHORTCUTS[command.type] : undefined;
  const first =
    common.find((other) => other.verdict.allowed && other.group !== "end") ??
    common.find((other) => other.group === "end");
  const onclick = () => {
    if (panel.busy) return undefined;
    if (group === "end" && allowed) return panel.send(command);
    return panel.compose(command, { label, lead, verdict, offered: verdict });
  };
  const props = {
    type: "button",
    key: label,
    onclick,
    class: [!allowed && "barred", group === "end" && first === one && "primary"],
    title: [error?.message ?? panel.config.forms[command.type].help, key && `Key: ${key}`]
      .filter(Boolean)
      .join("\n"),
    "aria-disabled": panel.busy,
    "aria-keyshortcuts": key,
    "data-first": first === one,
  };
  if (group === "end") {
    if (!warning) return h("button", props, label);
    const warned = { ...props, class: "danger" };
    return h("button.action", warned, h("b", null, label), " ", h("small", null, warning));
  }
  const note = allowed
    ? [COSTS[cost ?? 0], needs && ` · needs ${needs.target}`]
    : [icon("barred"), refusalLabel(error)];
  return h("button.action", props, h("b", null, label), " ", h("small", null, note));
}

/**
 * The refusal's code is its shortest wording; the form gives all of it.
 * @param {Failure | undefined} error
 */
function refusalLabel(error) {
  return error && spaced(error.code);
}
