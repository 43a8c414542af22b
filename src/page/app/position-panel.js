// The selected node beside the tree, with its moves to make on the board or from a list.

import { button, html, set } from "../viewer/dom.js";
import { PortraitView } from "../viewer/portrait.js";

/** @import { Inspected } from "../protocol.js" */
/** @import { BoardMove } from "../viewer/board.js" */

/** @typedef {object} Options
 * @property {string[]} line The labels of the moves from the root.
 * @property {((move: string) => void) | null} onMove Null if no move may be made.
 * @property {[name: string, text: string][]} [facts]
 * @property {HTMLElement[]} [actions]
 * @property {boolean} [isFlipped]
 * @property {string} [remark] What to say beside the status, in the place of the line.
 */

/** @type {Record<string, number>} */
const WAYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class PositionPanel {
  #portrait = new PortraitView();
  #actions = html("div", { class: "actions" });
  #moves = html("div", { class: "move-list", role: "toolbar", "aria-label": "Moves", tabindex: -1 });
  /** The number of the last call of `show`. */
  #latest = 0;
  picture = this.#portrait.picture;
  details = html("div", { class: "details" }, this.#actions, this.#moves, this.#portrait.facts);

  constructor() {
    // The list is one stop for the Tab key, however long it is.
    this.#moves.addEventListener("keydown", (event) => {
      if (!(event.key in WAYS)) return;
      const buttons = [...this.#moves.querySelectorAll("button")];
      const place = buttons.findIndex((it) => it === document.activeElement);
      buttons.at((place + WAYS[event.key]) % buttons.length)?.focus();
      event.preventDefault();
    });
  }

  /**
   * Shows a node once it arrives, unless another has been asked for since.
   *
   * @param {Promise<Inspected> | Inspected} arriving
   * @param {Options} options
   */
  async show(arriving, { line, onMove, facts = [], actions = [], isFlipped, remark }) {
    const number = ++this.#latest;
    const { node, portrait, cells } = await arriving;
    if (number !== this.#latest) return;

    const moves = node.moves.map(({ text, label, truth }, place) => {
      return { label, truth, cells: cells[place], play: () => onMove?.(text) };
    });
    /** @type {[string, string]} */
    const score = [node.role === "end" ? "Result" : "Fitness", node.value];
    // Where the game has ended nobody is to move, so a score at the root would be for no one.
    const allFacts = node.role === "end" && line.length === 0 ? facts : [score, ...facts];
    this.#portrait.show(portrait, { line, remark, facts: allFacts, moves: onMove ? moves : [], isFlipped });

    const hadFocus = [this.#moves, this.#actions].some((it) => it.contains(document.activeElement));
    const buttons = moves.map((move, place) =>
      set(moveButton(move), { tabindex: place > 0 && -1, disabled: !onMove }),
    );
    this.#moves.replaceChildren(...buttons);
    this.#actions.replaceChildren(...actions);
    if (hadFocus) (onMove && buttons[0] ? buttons[0] : this.#moves).focus({ preventScroll: true });
  }
}

/** @param {BoardMove} move */
function moveButton({ label, truth, play }) {
  if (!truth) return button(label, play);
  const value = html("small", {}, `${truth.text}${truth.is_best ? " ★" : ""}`);
  return button(html("span", {}, label, " ", value), play, { class: truth.result });
}
