import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";

/** A refusal, brought into view where it appears. @param {Failure | null | undefined} failure */
export function refusal(failure) {
  if (!failure) return null;
  const created = (/** @type {Element} */ element) => element.scrollIntoView({ block: "nearest" });
  const props = { role: "alert", key: failure.message, created };
  return h("p.refusal", props, icon("barred"), h("span", null, failure.message));
}

/** Always in the page, so that a screen reader hears it change. @param {string} text */
export function confirmation(text) {
  return h("p.confirmation", { role: "status" }, text);
}

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {Json} props */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}
