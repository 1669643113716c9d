// The bar across the top of every view, and the choice of light or dark.

import { h } from "affray/dom.js";
import { icon, iconButton } from "affray/icons.js";
import { readStored, writeStored } from "affray/storage.js";

const root = document.documentElement;
root.dataset.theme = readStored("theme") ?? "";

function switchTheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || preferred) === "dark" ? "light" : "dark";
  writeStored("theme", root.dataset.theme);
}

/** @param {{ title: string, home?: boolean, tabs?: Child, tools?: Child }} parts */
export function topBar({ title, home, tabs, tools }) {
  const brand = home
    ? h("a.brand", { href: "#", "aria-label": "All fights", title: "All fights" }, icon("mark"))
    : h("span.brand", null, icon("mark"));
  return h(
    "header.bar",
    null,
    brand,
    h("h1", null, title),
    tabs,
    h("div.tools", null, tools, iconButton("theme", "Switch light and dark", switchTheme)),
  );
}

/**
 * Makes keys press the buttons that name them in `aria-keyshortcuts`.
 * @param {KeyboardEvent} event
 */
function pressShortcut(event) {
  const typing = /** @type {Element} */ (event.target).closest("input, textarea, select, dialog");
  if (event.ctrlKey || event.metaKey || event.altKey || (typing && event.key !== "Escape")) return;
  if (document.querySelector("dialog[open]")) return;
  // Enter belongs to whatever has the focus. After a click on the map, nothing has.
  if (event.key === "Enter" && event.target !== document.body) return;
  const key = (event.shiftKey && event.key.length > 1 ? "Shift+" : "") + event.key;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  if (button instanceof HTMLElement && (!event.repeat || key.includes("Arrow"))) {
    event.preventDefault();
    button.click();
  }
}

addEventListener("keydown", pressShortcut);
