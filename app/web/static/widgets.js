import { h } from "affray/dom.js";
import { icon } from "affray/icons.js";

/** @import { AsyncTask } from "affray/api.js" */

/** A refusal, brought into view where it appears. @param {Failure | null | undefined} failure */
export function refusal(failure) {
  if (!failure) return null;
  const created = (/** @type {Element} */ element) => {
    element.closest("details")?.setAttribute("open", "");
    element.scrollIntoView({ block: "nearest" });
  };
  const props = { role: "alert", key: failure.message, created };
  return h("p.refusal", props, icon("barred"), h("span", null, failure.message));
}

/** Shows a failure once: beside the field that it is about, or else for the form as a whole. */
export class FormErrors {
  #failure;

  /** @param {Failure | null | undefined} failure */
  constructor(failure) {
    this.#failure = failure;
  }

  /** The refusal, if it is about one of these fields or a part of one. @param {string[]} paths */
  at(...paths) {
    const failure = this.#failure;
    const about = `${failure?.field}.`.replaceAll("[", ".");
    if (!failure || !paths.some((path) => about.startsWith(`${path}.`))) return null;
    this.#failure = null;
    // A message may begin with the field's path, for those who write commands by hand.
    const [before, after = ""] = failure.message.split(`${failure.field}: `);
    return refusal({ ...failure, message: before + after.replace(/^./u, (a) => a.toUpperCase()) });
  }

  /** Call it after the fields have been drawn. */
  rest() {
    return refusal(this.#failure);
  }
}

/** @param {AsyncTask} task */
export function sending(task) {
  return task.sending && h("p.sending", { role: "status" }, "Sending…");
}

/** How a task stands, where there is no form. @param {AsyncTask} task */
export function progress(task) {
  return [refusal(task.failure), sending(task)];
}

/**
 * A form that is sent by a task. Its error goes as soon as anything in it is changed.
 * @param {AsyncTask} task
 * @param {Json & { send: Parameters<AsyncTask["run"]>[0] }} props
 * @param {(errors: FormErrors) => Child} fields
 * @param {Child[]} after
 */
export function form(task, { send, ...props }, fields, ...after) {
  const errors = new FormErrors(task.failure);
  const handlers = { onsubmit: () => task.run(send), oninput: () => (task.failure = null) };
  const all = { class: "stack", "aria-busy": task.busy, ...handlers, ...props };
  return h("form", all, fields(errors), errors.rest(), sending(task), after);
}

/** Asks by name before something is destroyed that Undo cannot bring back. */
export class Confirmation {
  /** @type {string | null} */
  #asking = null;

  /**
   * @param {string} key Tells this from the other things in its list.
   * @param {(ask: () => void) => Child} usual What is shown until the question is asked.
   * @param {{ question: string, yes: string, destroy: () => unknown }} asked
   */
  view(key, usual, { question, yes, destroy }) {
    const leave = () => (this.#asking = null);
    if (this.#asking !== key) return usual(() => (this.#asking = key));
    const confirm = () => {
      leave();
      return destroy();
    };
    const created = (/** @type {HTMLElement} */ element) => element.focus();
    return h(
      "div.advice.row",
      { role: "group", "aria-label": question },
      h("p.question-asked", null, question),
      button(yes, confirm, { class: "danger" }),
      button("Leave it", leave, { created }),
    );
  }
}

/** Always in the page, so that a screen reader hears it change. @param {string} text */
export function confirmation(text) {
  return h("p.confirmation", { role: "status" }, text);
}

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {Json} props */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** A button with a second line. @param {string} label @param {string} about @param {() => unknown} onclick */
export function action(label, about, onclick) {
  const props = { type: "button", onclick };
  return h("button.action", props, h("b", null, label), " ", h("small", null, about));
}

/** @param {(file: File) => unknown} take @param {Json} props */
export function fileInput(take, props = {}) {
  const onchange = (/** @type {Json} */ { target }) => {
    const [file] = target.files;
    target.value = ""; // Or the same file, once corrected, could not be chosen again.
    return file && take(file);
  };
  return h("input", { type: "file", onchange, ...props });
}

/** @param {string} label @param {string} value @param {(words: string) => unknown} search */
export function searchBox(label, value, search, placeholder = "") {
  const oninput = (/** @type {Json} */ { target }) => search(target.value);
  return h("label.field", null, label, h("input", { type: "search", value, oninput, placeholder }));
}

/** @param {Child[]} headings @param {Child} rows */
export function table(headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, rows));
}
