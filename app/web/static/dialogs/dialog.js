// One modal dialog at a time.

import { h } from "affray/dom.js";
import { iconButton } from "affray/icons.js";

/** @type {{ title: string, body: () => Child, wide: boolean, closing: AbortController } | null} */
let open = null;

/**
 * Returns a signal for its closing, to stop work with.
 * @param {string} title
 * @param {() => Child} body
 */
export function openDialog(title, body, { wide = false } = {}) {
  open = { title, body, wide, closing: new AbortController() };
  return open.closing.signal;
}

/** Through the element, so that the browser gives the focus back. */
export function closeDialog() {
  open?.closing.abort();
  open = null;
  document.querySelector("dialog")?.close();
}

export function dialog() {
  if (!open) return null;
  const shown = open;
  const onclose = () => open === shown && closeDialog();
  const props = {
    key: shown.title,
    class: shown.wide && "broad",
    "aria-labelledby": "dialog-title",
  };
  return h(
    "dialog",
    { ...props, created: show, onclose },
    h(
      "div.head",
      null,
      h("h2", { id: "dialog-title" }, shown.title),
      iconButton("close", "Close", closeDialog, { class: "plain" }),
    ),
    h("div.body", null, shown.body()),
  );
}

/**
 * Left on the Close button, the focus would make Enter throw a form away. On a touch screen it
 * stays there, since the keyboard would cover the dialog.
 * @param {HTMLDialogElement} element
 */
function show(element) {
  element.showModal();
  const box = element.querySelector("input:not([type], [readonly]), input[type=search]");
  if (box instanceof HTMLElement && matchMedia("(pointer: fine)").matches) box.focus();
}

/** @param {HTMLElement} element */
export function takeFocus(element) {
  queueMicrotask(() => element.focus());
}
