// A row of counts.

import { html, showCount } from "../viewer/dom.js";

export class Counters {
  element = html("div", { class: "counters" });

  /** @param {Record<string, number>} counts By their names, as the page shows them. */
  show(counts) {
    const entry = (/** @type {[string, number]} */ [name, count]) =>
      html(
        "span",
        {},
        html("b", { "data-count": name }, showCount(count)),
        ` ${count === 1 ? name.replace(/s$/, "") : name}`,
      );
    this.element.replaceChildren(...Object.entries(counts).map(entry));
  }
}
