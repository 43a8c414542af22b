// What stands beside the tree: the selected node's board, its hash, and the criteria of its fitness.

import { BoardView } from "./board.js";
import { html, set } from "./dom.js";

/** @import { Portrait } from "../protocol.js" */
/** @import { BoardMove } from "./board.js" */

export class PortraitView {
  #board = new BoardView();
  #status = html("strong", { class: "status" });
  #line = html("span", { class: "line" });
  /** The board, under its status. */
  picture = html("div", { class: "picture" }, html("p", {}, this.#status, this.#line), this.#board.element);
  facts = html("div", { class: "facts" });

  /**
   * @param {Portrait | null} portrait
   * @param {object} details
   * @param {string[]} details.line The labels of the moves from the root.
   * @param {[name: string, text: string][]} details.facts Those with no text are left out.
   * @param {string} [details.remark] Takes the place of the line.
   * @param {BoardMove[]} [details.moves]
   * @param {boolean} [details.isFlipped]
   */
  show(portrait, { line, remark, facts, moves, isFlipped }) {
    this.#board.show(portrait, moves, isFlipped);
    this.#status.textContent = portrait?.status ?? "Never generated";
    const after = line.length > 0 ? `after ${line.join(" ")}` : "";
    set(this.#line, { title: after }).textContent = remark ?? after;
    const given = [...facts, ["Hash", portrait?.hash ?? ""]].filter(([, text]) => text);
    const list = given.flatMap(([name, text]) => [
      html("dt", {}, name),
      html("dd", { "data-fact": name }, text),
    ]);
    this.facts.replaceChildren(html("dl", {}, ...list), criteriaTable(portrait?.criteria ?? []));
  }
}

/** @param {Portrait["criteria"]} criteria */
function criteriaTable(criteria) {
  if (criteria.length === 0) return "";
  const largest = Math.max(...criteria.map(([, weight, value]) => Math.abs(weight * value))) || 1;
  const rows = criteria.map(([name, weight, value]) => {
    const bar = html("i", { class: value < 0 ? "loss" : "win" });
    bar.style.width = `${(50 * Math.abs(weight * value)) / largest}%`;
    const signed = `${value > 0 ? "+" : ""}${value.toFixed(3)}`;
    const cells = [String(Number(weight.toPrecision(3))), signed, html("span", { class: "bar" }, bar)];
    return html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell)));
  });
  const titles = ["Criterion", "Weight", "Value", "For the mover"].map((title) => html("th", {}, title));
  return html(
    "table",
    { class: "criteria" },
    html("thead", {}, html("tr", {}, ...titles)),
    html("tbody", {}, ...rows),
  );
}
