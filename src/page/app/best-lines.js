// A search's best lines as it reports them, with the latest first.

import { html, showMany } from "../viewer/dom.js";

/** @import { Report } from "../protocol.js" */

export class BestLines {
  /** @type {Report[]} */
  #reports = [];
  #rows = html("tbody");
  element = html("div", {
    class: "best-lines",
    tabindex: 0,
    role: "log",
    "aria-live": "off",
    "aria-label": "Best lines",
  });

  constructor() {
    this.element.append(html("table", {}, this.#rows));
  }

  /** @returns {string[]} */
  get best() {
    return this.#reports.at(-1)?.lines[0]?.moves ?? [];
  }

  clear() {
    this.#reports = [];
    this.#rows.replaceChildren();
  }

  /** @param {Report[]} reports One replaces any earlier report of the same progress. */
  add(reports) {
    if (reports.length === 0) return;
    for (const report of reports) {
      this.#reports = this.#reports.filter((earlier) => progressOf(earlier) !== progressOf(report));
      this.#reports.push(report);
    }
    const [latest, ...earlier] = this.#reports.toReversed();
    const rows = [...latest.lines.map((_, place) => row(latest, place)), ...earlier.map((it) => row(it, 0))];
    for (const old of rows.slice(latest.lines.length)) old.classList.add("earlier");
    this.#rows.replaceChildren(...rows);
  }
}

/** @param {Report} report */
function progressOf({ depth, simulations }) {
  return simulations > 0 ? showMany(simulations, "simulation") : `depth ${depth}`;
}

/**
 * @param {Report} report
 * @param {number} place
 */
function row(report, place) {
  const { score = "", text = "", visits = null } = report.lines[place] ?? {};
  const whole = `${showMany(report.nodes, "node")}, ${report.seconds.toFixed(2)} s`;
  const work = visits !== null ? showMany(visits, "visit") : place === 0 ? whole : "";
  const cells = [place === 0 ? progressOf(report) : "", score, text, work];
  return html("tr", {}, ...cells.map((cell) => html("td", { title: cell }, cell)));
}
