// The page's one guard against a second tap, a second press of a key, and a key held down.
//
// A press that starts work, or puts another control in its place, is shielded for a moment. The
// shield is a patch over the spot (see controls.css), so it covers whatever has appeared there.

const SHIELD_MILLISECONDS = 450;

const root = document.documentElement;
/** The key that is behind the latest press, or null if it was a tap. @type {string | null} */
let key = null;
/** The timer that lowers the shield, while it is up. */
let timer = 0;
/** Whether the latest press turned out to need no shield. */
let harmless = false;

/** Shields the latest press, from now. Tasks call this, since their answers bring new controls. */
export function shield() {
  clearTimeout(timer);
  timer = setTimeout(lower, SHIELD_MILLISECONDS);
  root.toggleAttribute("data-shielded", key === null);
}

function lower() {
  clearTimeout(timer);
  timer = 0;
  root.removeAttribute("data-shielded");
}

/** @param {MouseEvent} event */
function clicked(event) {
  const { target, detail, clientX, clientY } = event;
  const control = /** @type {Element} */ (target).closest("button, a");
  if (!control) return;
  // The system's idea of a double click may be slower than the shield.
  if (detail > 1 && !harmless) return swallow(event);
  harmless = false;
  if (detail) {
    key = null;
    root.style.setProperty("--tap", `${clientX}px ${clientY}px`);
  }
  const [words, focus] = [control.textContent, document.activeElement];
  shield();
  const raised = timer;
  // A button that stays as it was and sends nothing, such as Zoom in, may be pressed in a hurry.
  setTimeout(() => {
    if (timer !== raised || control.matches("a")) return;
    lower();
    const inPlace = detail
      ? control.contains(document.elementFromPoint(clientX, clientY))
      : control.isConnected && document.activeElement === focus;
    harmless = inPlace && control.textContent === words;
    if (!harmless) shield();
  });
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {KeyboardEvent} event */
function keyed(event) {
  const target = /** @type {Element} */ (event.target);
  const presses =
    event.key === "Enter"
      ? !target.matches("textarea")
      : event.key.length === 1 && !target.matches("input, textarea, select");
  if (presses && (event.repeat || (timer && event.key === key))) {
    if (event.key === " " && !target.matches("button")) return; // It scrolls the page.
    swallow(event);
  } else {
    key = event.key;
    lower();
  }
}

/** A tap on the shield must not take the focus from a box. @param {MouseEvent} event */
function keepFocus(event) {
  if (timer && /** @type {Element} */ (event.target).matches("body, dialog"))
    event.preventDefault();
}

addEventListener("click", clicked, true);
addEventListener("keydown", keyed, true);
addEventListener("mousedown", keepFocus, true);
