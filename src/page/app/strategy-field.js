// Choosing a strategy and its keys. The spec's text is the truth, and a form of every key edits it.

import { html } from "../viewer/dom.js";
import { fill, selectField, textField } from "./fields.js";

/** @import { Description, Key } from "../protocol.js" */

export class StrategyField {
  #name;
  #keys;
  #form = html("div", { class: "keys" });
  #summary = html("span", { class: "remark summary" });
  #onChange;

  /**
   * @param {string} name
   * @param {string} label
   * @param {(spec: string) => void} onChange
   */
  constructor(name, label, onChange) {
    this.#onChange = onChange;
    this.#name = selectField(`${name}-name`, label, onChange);
    this.#keys = textField(name, "Keys", "key=value,…", (keys) => this.#change(keys));
    this.#keys.element.classList.add("key-text");
    const details = html("details", {}, html("summary", { title: "Every key" }, "All keys"), this.#form);
    details.addEventListener("keydown", (event) => {
      if (event.key === "Escape") details.open = false;
    });
    document.addEventListener("pointerdown", (event) => {
      if (!event.composedPath().includes(details)) details.open = false;
    });
    this.element = html("div", { class: "strategy-field" }, this.#name.element, this.#keys.element, details);
  }

  /**
   * @param {Description} description
   * @param {string} spec
   */
  show({ strategies, specs }, spec) {
    const name = spec.split(":")[0].trim();
    const keys = spec.includes(":") ? spec.slice(spec.indexOf(":") + 1) : "";
    const names = new Set([...specs, ...strategies.map((it) => it.name), name]);
    fill(
      this.#name.control,
      [...names].map((it) => [it, it]),
      name,
    );
    this.#keys.show(keys);

    const offer = strategies.find((it) => it.name === name);
    this.#name.control.title = this.#summary.textContent = offer?.summary ?? "";
    const given = settingsOf(keys);
    const offered = offer?.keys ?? [];
    // A form that is made anew would lose the keyboard's place.
    const signature = JSON.stringify(offered);
    if (this.#form.dataset.signature !== signature) {
      this.#form.dataset.signature = signature;
      this.#form.replaceChildren(this.#summary, ...offered.map((key) => this.#row(key)));
    }
    for (const control of this.#form.querySelectorAll("select, input")) {
      /** @type {HTMLInputElement} */ (control).value = given.get(control.getAttribute("name") ?? "") ?? "";
    }
  }

  /** @param {Key} key */
  #row({ name, usual, choices, range }) {
    const control = range
      ? html("input", { name, placeholder: usual, title: range.join(" to "), inputmode: "decimal" })
      : html(
          "select",
          { name },
          new Option(usual ? `(${usual})` : "", ""),
          ...choices.map((it) => new Option(it)),
        );
    control.addEventListener("change", () => {
      const settings = settingsOf(this.#keys.control.value);
      if (control.value) settings.set(name, control.value);
      else settings.delete(name);
      this.#change([...settings].map((setting) => setting.join("=")).join(","));
    });
    return html("label", {}, name, control);
  }

  /** @param {string} keys */
  #change(keys) {
    this.#onChange([this.#name.control.value, keys.trim()].filter(Boolean).join(":"));
  }
}

/**
 * @param {string} keys
 * @returns {Map<string, string>}
 */
function settingsOf(keys) {
  const settings = keys.split(",").map((setting) => setting.split("=").map((part) => part.trim()));
  return new Map(settings.filter(([key]) => key).map(([key, value]) => [key, value ?? ""]));
}
