// A position's board, on which a move is made by picking its cells or by dragging.

import { SHAPES, at } from "./board-shapes.js";
import { button, html, svg } from "./dom.js";

/** @import { Board, Portrait, Truth } from "../protocol.js" */

/** @typedef {{ label: string, cells: number[], truth: Truth | null, play: () => void }} BoardMove */

const COLOURS = ["red", "yellow", "green", "blue", "purple", "teal", "white", "black"];
const COLOURS_OF_TWO = ["red", "blue"];
/** The styles that mark the last move by a dot on its piece, and not by colouring its cells. */
const DOTTED_STYLES = ["discs", "columns", "hexagons", "points"];

export class BoardView {
  element = html("div", { class: "board" });
  /** @type {Portrait | null} */
  #portrait = null;
  /** @type {BoardMove[]} */
  #moves = [];
  /** @type {number[]} */
  #picked = [];
  #isFlipped = false;

  constructor() {
    /** @type {number | null} */
    let pressed = null;
    this.element.addEventListener("pointerdown", (event) => (pressed = cellUnder(event)));
    this.element.addEventListener("pointerup", (event) => {
      const released = cellUnder(event);
      if (pressed === null || released === null || event.button !== 0) return;
      this.#pick(pressed === released ? [...this.#picked, released] : [pressed, released]);
      pressed = null;
    });
  }

  /**
   * @param {Portrait | null} portrait
   * @param {BoardMove[]} moves
   * @param {boolean} isFlipped Whether the second side sits nearest.
   */
  show(portrait, moves = [], isFlipped = false) {
    const style = portrait?.board?.style;
    /** @param {BoardMove} move */
    const reversed = (move) => ({ ...move, cells: move.cells.toReversed() });
    this.#portrait = portrait;
    // A line between points can be drawn from either end.
    this.#moves = style === "points" ? [...moves, ...moves.map(reversed)] : moves;
    this.#picked = [];
    this.#isFlipped = isFlipped;
    this.#draw();
  }

  /** @param {number[]} cells */
  #movesFrom(cells) {
    return this.#moves.filter((move) => cells.every((cell, index) => this.#isAlike(cell, move.cells[index])));
  }

  /**
   * @param {number} picked Any cell of a column stands for the one where a disc lands.
   * @param {number | undefined} cell
   */
  #isAlike(picked, cell) {
    const board = this.#portrait?.board;
    if (board?.style !== "columns" || cell === undefined) return picked === cell;
    return picked % board.columns === cell % board.columns;
  }

  /** @param {number[]} cells If no move begins so, the last of them may begin another. */
  #pick(cells) {
    const isUndone = cells.length === 2 && cells[0] === cells[1];
    const isDrag = cells.length > this.#picked.length + 1;
    const fresh = isUndone || isDrag ? [] : cells.slice(-1);
    this.#picked = [cells, fresh].find((it) => this.#movesFrom(it).length > 0) ?? [];
    const complete = this.#completeMoves();
    if (complete.length === 1) this.#picked = [];
    this.#draw();
    if (complete.length === 1) complete[0].play();
  }

  #completeMoves() {
    const count = this.#picked.length;
    return count === 0 ? [] : this.#movesFrom(this.#picked).filter((move) => move.cells.length === count);
  }

  /** The only move, if it has no cell to click. */
  #forcedPass() {
    return this.#moves.length === 1 && this.#moves[0].cells.length === 0 ? this.#moves : [];
  }

  #draw() {
    const portrait = this.#portrait;
    if (!portrait?.board) return this.element.replaceChildren(portrait ? html("pre", {}, portrait.text) : "");
    // Several moves may have the same cells, as promotions do.
    const choices = this.#picked.length > 0 ? this.#completeMoves() : this.#forcedPass();
    const buttons = choices.map((move) => button(move.label, move.play));
    const chooser = html("div", { class: "chooser", hidden: buttons.length === 0 }, ...buttons);
    chooser.addEventListener("pointerdown", (event) => event.target === chooser && this.#pick([]));
    chooser.addEventListener("keydown", (event) => event.key === "Escape" && this.#pick([]));
    chooser.classList.toggle("pass", this.#picked.length === 0);
    this.element.replaceChildren(this.#drawBoard(portrait.board, portrait), chooser);
    if (this.#picked.length > 0) buttons[0]?.focus({ preventScroll: true });
  }

  /**
   * @param {Board} board
   * @param {Portrait} portrait
   */
  #drawBoard(board, { last, seats, status }) {
    const { viewBox, centre, area, furniture, piece } = SHAPES[board.style](board, this.#isFlipped);
    const attributes = { class: board.style, viewBox: viewBox.join(" "), role: "img", "aria-label": status };
    const picture = svg("svg", attributes, ...furniture);
    const isDotted = DOTTED_STYLES.includes(board.style);
    if (!isDotted) picture.append(...last.map((cell) => at(centre(cell), "last", area(cell))));
    picture.append(...this.#picked.map((cell) => at(centre(cell), "picked", area(cell))));
    for (const [from, to] of board.lines) {
      picture.append(svg("path", { class: "line", d: `M${centre(from)}L${centre(to)}` }));
    }
    for (const [cell, owner, text] of board.pieces) {
      picture.append(at(centre(cell), `piece ${colourOf(owner, seats, board)}`, piece(owner, text, cell)));
    }

    if (isDotted) picture.append(...last.map((cell) => at(centre(cell), "latest", svg("circle", { r: 9 }))));

    const open = this.#movesFrom(this.#picked);
    for (let cell = 0; cell < board.rows * board.columns; cell++) {
      const next = open.filter((move) => this.#isAlike(cell, move.cells[this.#picked.length]));
      const target = at(centre(cell), next.length > 0 ? "cell playable" : "cell", area(cell));
      target.dataset.cell = String(cell);
      const ending = next.find(
        (move) => move.cells.length === this.#picked.length + 1 && move.cells.at(-1) === cell,
      );
      const isHinted = this.#picked.length > 0 || board.style === "discs" || ending?.truth;
      if (ending && isHinted)
        target.append(svg("circle", { class: `hint ${ending.truth?.result ?? ""}`, r: 14 }));
      picture.append(target);
    }
    return picture;
  }
}

/** @param {PointerEvent} event A touch's target is where it began, so that is not used. */
function cellUnder(event) {
  const target = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-cell]");
  return target ? Number(target.getAttribute("data-cell")) : null;
}

/**
 * @param {number | null} owner
 * @param {string[]} seats A seat that is named after a colour has that colour.
 * @param {Board} board
 */
function colourOf(owner, seats, { style }) {
  if (owner === null) return "neutral";
  const name = seats[owner]?.toLowerCase();
  if (COLOURS.includes(name)) return name;
  return seats.length === 2 && style !== "columns" ? COLOURS_OF_TWO[owner] : COLOURS[owner];
}
