// Views are functions from state to a tree of `h` nodes, and `redraw` brings the page in line.
// Strings only ever become text nodes and attribute values, so a name cannot turn into markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

/** @type {WeakMap<EventTarget, Json>} */
const handlers = new WeakMap();
let draw = () => {};
let scheduled = false;

/**
 * @param {string} selector A tag with any classes, such as "button.primary".
 * @param {Json | null} [props] Attributes, `on…` handlers, `style`, `key`, and `created`.
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props?.class].flat().filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children: keyed(children) };
}

/** @param {Element} root @param {() => Child} view */
export function mount(root, view) {
  let shown = new Map();
  draw = () => {
    const next = keyed([view()]);
    patchChildren(root, shown, next);
    shown = next;
  };
  draw();
}

/** Every event handler is followed by this, so only timers and the network need to call it. */
export function redraw() {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    draw();
  });
}

/** Runs once the page shows the present state. @param {() => void} work */
export function afterRedraw(work) {
  redraw();
  queueMicrotask(work);
}

/**
 * Remembers the last result for as long as the arguments are the same objects.
 * @template {any[]} A
 * @template R
 * @param {(...args: A) => R} compute
 * @returns {(...args: A) => R}
 */
export function memo(compute) {
  /** @type {{ args: A, result: R } | undefined} */
  let last;
  return (...args) => {
    if (!last || args.some((arg, index) => arg !== last?.args[index])) {
      last = { args, result: compute(...args) };
    }
    return last.result;
  };
}

/** @param {Child[]} children @param {string} path @param {Map<string, VNode>} found */
function keyed(children, path = "", found = new Map()) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) keyed(child, `${path}${index}.`, found);
    else if (typeof child === "object" && child) {
      const { key } = child.props;
      found.set(`${child.tag} ${path}${key === undefined ? index : `=${key}`}`, child);
    } else if (child === 0 || (child && child !== true)) {
      found.set(`${path}${index}`, { tag: "", props: {}, children: new Map(), text: `${child}` });
    }
  });
  return found;
}

/** @param {Element} parent @param {Map<string, VNode>} old @param {Map<string, VNode>} next */
function patchChildren(parent, old, next) {
  for (const [key, gone] of old) if (!next.has(key)) gone.node?.remove();
  let place = parent.firstChild;
  for (const [key, child] of next) {
    const node = patch(parent, old.get(key), child);
    if (node === place) place = node.nextSibling;
    else parent.insertBefore(node, place);
  }
}

/** @param {Element} parent @param {VNode | undefined} old @param {VNode} next */
function patch(parent, old, next) {
  const node = old?.node ?? create(parent, next);
  if (old === next) return node;
  next.node = node;
  if (node instanceof Text) {
    if (old?.text !== next.text) node.data = next.text ?? "";
    return node;
  }
  patchChildren(node, old?.children ?? new Map(), next.children);
  patchProps(/** @type {HTMLElement} */ (node), old?.props ?? {}, next.props);
  if (!old && next.props.created) queueMicrotask(() => next.props.created(node));
  return node;
}

/** @param {Element} parent @param {VNode} vnode */
function create(parent, { tag }) {
  if (!tag) return new Text();
  const drawn = tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** @param {HTMLElement & Json} element @param {Json} old @param {Json} props */
function patchProps(element, old, props) {
  handlers.set(element, props);
  for (const name in { ...old, ...props }) {
    const value = props[name];
    if (LIVE_PROPERTIES.includes(name) && element.tagName !== "OPTION") {
      if (element[name] !== value) element[name] = value ?? "";
    } else if (name.startsWith("on")) {
      if (!(name in old)) element.addEventListener(name.slice(2), dispatch);
    } else if (name === "style") {
      for (const rule in value) element.style.setProperty(rule, value[rule]);
    } else if (value !== old[name] && name !== "key" && name !== "created") {
      setAttribute(element, name, value);
    }
  }
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const spelt = name.startsWith("aria-");
  if (value === null || value === undefined || (value === false && !spelt)) {
    element.removeAttribute(name);
  } else element.setAttribute(name, value === true && !spelt ? "" : `${value}`);
}

/** @param {Event} event */
function dispatch(event) {
  if (event.type === "submit") event.preventDefault();
  const props = event.currentTarget && handlers.get(event.currentTarget);
  const result = props?.[`on${event.type}`]?.(event);
  // A redraw between `input` and `change` would put the old value back before it was read.
  if (event.type === "input" && handlers.get(/** @type {Element} */ (event.target))?.onchange)
    return;
  redraw();
  if (result instanceof Promise) result.finally(redraw);
}
