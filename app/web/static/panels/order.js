// Everyone in the order of their turns, with how each is faring.

import { h } from "affray/dom.js";
import { badge } from "affray/field/token.js";
import { inTurnOrder } from "affray/history.js";
import { groupRow, isOpen } from "affray/panels/groups.js";
import { counted, nameOf, signed, spaced, titled } from "affray/text.js";

const AIRBORNE = { ground: "", hovering: "hovering", low: "flying low", high: "flying high" };

/**
 * @param {Frame} frame @param {string | null} selected @param {Select} select
 * @param {string[]} chosen Those who are selected together.
 * @param {(all: string[]) => void} [selectAll] For those who may select a whole group.
 */
export function order(frame, selected, select, chosen = [], selectAll = undefined) {
  const groups = new Map(
    frame.groups.flatMap((group) => {
      const members = group.flatMap((who) => frame.combatants.get(who) ?? []);
      return members.map(({ who }) => [who, members]);
    }),
  );
  const rows = inTurnOrder(frame).flatMap((one) => {
    const members = groups.get(one.who);
    if (!members) return entry(one, false);
    // A closed group still shows the member who matters now.
    const shown =
      isOpen(members) || [frame.turn, selected].includes(one.who) || isAsked(one, frame);
    return [
      ...(one === members[0] ? [groupRow(members, frame, selectAll)] : []),
      ...(shown ? [entry(one, true)] : []),
    ];
  });
  /** @param {Combatant} one @param {boolean} member */
  function entry(one, member) {
    const acting = one.who === frame.turn && !frame.ended;
    const props = {
      type: "button",
      "aria-pressed": one.who === selected || chosen.includes(one.who),
      onclick: (/** @type {MouseEvent} */ event) => select(one.who, event.shiftKey),
    };
    return h(
      "li",
      {
        key: one.who,
        "aria-current": acting ? "step" : null,
        class: [!one.alive && "dead", member && "member"],
      },
      h("button.entry", props, row(one, frame)),
      acting && h("span", { created: keepInView }),
    );
  }
  return h(
    "section.order.panel",
    { "aria-labelledby": "order-title" },
    h("h2", { id: "order-title" }, frame.round ? "Order" : "Combatants"),
    rows.length ? h("ol.scrolls", null, rows) : h("p.empty", null, "Nobody has joined yet."),
  );
}

/** Scrolls the list alone, never the page. @param {HTMLElement} marker */
function keepInView(marker) {
  const [item, list] = [marker.closest("li"), marker.closest("ol")];
  if (!item || !list) return;
  const [top, height] = [item.offsetTop, item.offsetHeight];
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + 2 * height - list.clientHeight));
}

/** @param {Combatant} one @param {Frame} frame */
function isAsked({ who }, { prompt }) {
  return [prompt, ...(prompt?.also ?? [])].some((question) => question?.who === who);
}

/** @param {Combatant} one @param {Frame} frame */
function row(one, frame) {
  const asked = isAsked(one, frame);
  const effects = one.effects.filter(({ name }) => name !== "mounted" || !one.riding);
  const facts = [...positionText(one, frame), ...effects.map(effectText)];
  return [
    badge(one, frame.sides),
    h("span.name", null, one.name),
    h("span.health-text", { class: one.health }, healthText(one)),
    one.alive && one.max_wounds !== undefined && meter(one),
    (asked || facts.length > 0) &&
      h(
        "span.tags",
        null,
        asked && h("span.tag.asked", null, "asked"),
        facts.map((fact) => h("span.tag", null, fact)),
      ),
  ];
}

/** @param {Combatant} one */
export function healthText({ alive, wounds, max_wounds, health }) {
  if (!alive) return "dead";
  return max_wounds ? `${wounds}/${max_wounds}` : health;
}

/** @param {Combatant} one */
function meter({ wounds = 0, max_wounds = 1, health }) {
  return h("span.meter", { class: health, style: { "--share": wounds / max_wounds } });
}

/** @param {Combatant} one @param {Frame} frame */
function positionText({ hidden, altitude, grapple, partner, engaged, riding, neutral }, frame) {
  const hold = grapple === "grappling" ? "holding" : "held by";
  const beside =
    engaged.length > 2 ? `${engaged.length} others` : engaged.map((who) => nameOf(frame, who));
  return [
    hidden ? "hidden" : "",
    neutral ? "bystander" : "",
    riding ? `on ${nameOf(frame, riding)}` : "",
    AIRBORNE[altitude],
    partner ? `${hold} ${nameOf(frame, partner)}` : "",
    engaged.length && !partner ? `engaged with ${[beside].flat().join(", ")}` : "",
  ].filter(Boolean);
}

/** @param {Effect} effect */
export function effectText({ name, title, part, modifier, rounds, detail }) {
  if (name === "casting") return `casting ${titled(detail ?? "a spell")}`;
  const what = [title ?? spaced(name), part && `(${spaced(part)})`, modifier && signed(modifier)];
  return what.filter(Boolean).join(" ") + (rounds ? `, ${counted(rounds, "round")}` : "");
}
