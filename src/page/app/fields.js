// A labelled control, with a place beside it for a refusal.

import { html, set } from "../viewer/dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @template {Control} C */
export class Field {
  #shown = "";

  /**
   * @param {string} name Its key in the address, and in a refusal.
   * @param {string} label
   * @param {C} control
   * @param {(value: string) => void} onChange
   */
  constructor(name, label, control, onChange) {
    this.control = set(control, { id: name, autocomplete: "off", "aria-describedby": `${name}-message` });
    control.addEventListener("change", () => onChange(control.value));
    const caption = html("label", { for: name }, label);
    this.element = html("div", { class: `field ${name}` }, caption, control, messagePlace(name));
  }

  /** @param {string} value Text that is being typed is left alone, unless the state has changed. */
  show(value) {
    if (this.#shown !== value || document.activeElement !== this.control) this.control.value = value;
    this.#shown = value;
  }
}

/** @param {string} name */
export function messagePlace(name) {
  return html("span", { id: `${name}-message`, class: "message", role: "alert" });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} placeholder
 * @param {(value: string) => void} onChange
 */
export function textField(name, label, placeholder, onChange) {
  const attributes = { type: "text", placeholder, spellcheck: "false", autocapitalize: "off" };
  return new Field(name, label, html("input", attributes), onChange);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {(value: string) => void} onChange
 */
export function selectField(name, label, onChange) {
  return new Field(name, label, html("select"), onChange);
}

/**
 * @param {HTMLSelectElement} select
 * @param {[value: string, text: string][]} options
 * @param {string} value
 */
export function fill(select, options, value) {
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
  select.value = value;
}

/**
 * @param {string} name
 * @param {string} message
 * @returns {boolean} Whether that field is on the page.
 */
export function showMessage(name, message) {
  const place = document.getElementById(`${name}-message`);
  if (!place?.parentElement?.checkVisibility()) return false;
  place.textContent = message;
  document.getElementById(name)?.setAttribute("aria-invalid", "true");
  return true;
}

export function clearMessages() {
  for (const place of document.querySelectorAll(".message")) place.textContent = "";
  for (const control of document.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
}
