// Making elements. Text only ever goes in as a text node, so no name from a game can become markup.

/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes One that is false or null is removed.
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElementTagNameMap[T]}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {Node | string} content
 * @param {() => void} act
 * @param {Attributes} attributes
 * @returns {HTMLButtonElement}
 */
export function button(content, act, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", act);
  return element;
}

/** @param {string} outline A path in a square of 24. */
export function icon(outline) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: outline }),
  );
}

/**
 * @param {string} name
 * @param {string} outline
 * @param {() => void} act
 */
export function iconButton(name, outline, act) {
  return button(icon(outline), act, { class: "plain", title: name, "aria-label": name });
}

/** @param {number} count */
export function showCount(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} several
 */
export function showMany(count, one, several = `${one}s`) {
  return `${showCount(count)} ${count === 1 ? one : several}`;
}
