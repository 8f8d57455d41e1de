// Small helpers for building the page. Text is only ever set as text, never as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Sets attributes; `false`, `null` and `undefined` remove one.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/**
 * Replaces an element's children, leaving out the absent ones.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Like `fill`, for a part that is drawn again and again. If nothing changed, the old elements stay, so that no click
 * is lost between a press and its release. Otherwise the focus moves to the control that takes its holder's place.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const fresh = element.cloneNode(false);
  fill(/** @type {Element} */ (fresh), ...children);
  if (fresh.isEqualNode(element)) return;
  /** @param {Element} control */
  const role = (control) => ["id", "href", "data-control", "data-key"].map((name) => control.getAttribute(name)).join();
  const active = document.activeElement;
  const held = active && active !== element && element.contains(active) && role(active);
  element.replaceChildren(...fresh.childNodes);
  const heir = held && [...element.querySelectorAll("a, button, input, select")].find((one) => role(one) === held);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/** One of the symbols of art/icons.svg. @param {string} name */
export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));

/**
 * The control that a click was on, unless it is disabled.
 * @param {Event} event
 */
export function controlOf({ target }) {
  const control = target instanceof Element && target.closest("[data-control]:not([aria-disabled])");
  return control instanceof HTMLElement ? control.dataset : {};
}

/**
 * An element of index.html.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Makes `parent` hold one child for each key, in order. A child whose key stays is kept, so that it
 * keeps the keyboard focus and any running animation.
 * @template {string} Key
 * @param {HTMLElement} parent
 * @param {Key[]} keys
 * @param {(key: Key) => HTMLElement} create
 * @returns {[Key, HTMLElement][]}
 */
export function reconcile(parent, keys, create) {
  /** @type {Map<string, HTMLElement>} */
  const kept = new Map();
  for (const child of /** @type {HTMLElement[]} */ ([...parent.children])) {
    const key = keys.find((wanted) => wanted === child.dataset.key);
    if (key) kept.set(key, child);
    else child.remove();
  }
  return keys.map((key, index) => {
    const child = kept.get(key) ?? create(key);
    child.dataset.key = key;
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
    return [key, child];
  });
}
