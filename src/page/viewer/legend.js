// What the colours of the nodes mean.

import { html } from "./dom.js";

/** @type {Record<string, string>} */
export const MEANINGS = {
  unmade: "never generated",
  future: "not yet visited",
  open: "being searched",
  generated: "generated",
  evaluated: "evaluated",
  reused: "reused",
  cut: "cut off",
  skipped: "skipped",
  hidden: "hidden by the view",
  best: "best line",
  both: "both",
  first: "only A",
  second: "only B",
  right: "rightly marked",
  wrong: "marked, but visited",
  missed: "pruned, but not marked",
  win: "wins",
  draw: "draws",
  loss: "loses",
};

/**
 * @param {string[]} names
 * @param {string} remark
 */
export function legend(names, remark) {
  /** @param {string} name */
  const entry = (name) => html("span", {}, html("i", { class: `swatch ${name}` }), MEANINGS[name]);
  return html("div", { class: "legend" }, ...names.map(entry), html("span", { class: "remark" }, remark));
}
