// What every source of profiles shows, and the profile that is typed into a form.

import { control } from "affray/console/fields.js";
import { filledIn } from "affray/console/values.js";
import { h } from "affray/dom.js";
import { spaced } from "affray/text.js";

/** @import { JoinDialog } from "affray/dialogs/join.js" */

/**
 * @typedef {object} Source
 * @property {(errors: import("affray/widgets.js").FormErrors) => Child} view
 * @property {() => unknown} [shown]
 * @property {() => Json[]} [current] Its choice, if it keeps that itself.
 * @property {() => void} [added] That choice has joined.
 * @property {() => Promise<void>} [ready] Brings that choice up to date.
 */

/** @param {JoinDialog} joining @param {Json[]} joins @param {string} name @param {string} about */
export function choice(joining, joins, name, about) {
  const { chosen } = joining;
  const pressed = chosen.length === joins.length && chosen[0]?.profile === joins[0].profile;
  const props = { type: "button", "aria-pressed": pressed, onclick: () => joining.pick(joins) };
  return h("button.action", props, h("b", null, name), " ", h("small", null, about));
}

/** @param {Json} profile */
export function profileSummary({ ws, bs, w, weapons = [] }) {
  const arms = weapons.map((/** @type {Json} */ weapon) => spaced(weapon.name ?? weapon));
  return [`WS ${ws}`, `BS ${bs}`, `W ${w}`, ...arms].join(" · ");
}

export class Typed {
  /** @type {Json} */
  #values = {};

  /** @param {JoinDialog} joining */
  constructor(joining) {
    const profile = joining.panel.config.forms.join.fields.find(({ name }) => name === "profile");
    this.fields = profile?.fields?.filter(({ name }) => name !== "name") ?? [];
  }

  current() {
    return [{ profile: filledIn(this.fields, this.#values) }];
  }

  /** @param {import("affray/widgets.js").FormErrors} errors */
  view(errors) {
    const context = { errors, path: "profile." };
    /** @param {(field: Field) => boolean | undefined} test */
    const controls = (test) =>
      this.fields.filter(test).map((field) => control(field, this.#values, context));
    return [
      h(
        "div.fields.tight",
        null,
        controls(({ required }) => required),
      ),
      h(
        "div.fields",
        null,
        controls(({ kind }) => kind === "list" || kind === "group"),
      ),
      h(
        "div.fields.tight",
        null,
        controls(({ kind, required }) => kind === "number" && !required),
      ),
      h(
        "details.fold",
        null,
        h("summary", null, "More of the profile"),
        h(
          "div.fields",
          null,
          controls(({ kind }) => !["number", "list", "group"].includes(kind)),
        ),
      ),
    ];
  }
}
