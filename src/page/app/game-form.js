// Choosing a game and a position, or typing a tree.

import { button, html, set, showMany } from "../viewer/dom.js";
import { Field, fill, messagePlace, selectField, textField } from "./fields.js";
import { randomTree } from "./random-tree.js";

/** @import { Description, Greeting } from "../protocol.js" */
/** @import { State } from "./address.js" */

/** Values in the list of games. No game's name has a colon. */
const OWN_TREE = ":tree";
const HOME = ":home";
export const FIRST_TREE = "a max: b c d\nb min: 3 12 8\nc min: 2 4 6\nd min: 14 5 2";
const FORMAT =
  "A line for each node, root first: its name, then max, min or chance, then its children. A number is a payoff.";
/** How long typing must pause before the tree is drawn, in milliseconds. */
const TYPING_PAUSE = 400;

/** @param {string} spec */
const nameOf = (spec) => spec.split(/[:[]/)[0];

export class GameForm {
  #greeting;
  #go;
  #name = selectField("choice", "Game", (choice) => this.#choose(choice));
  #settings = textField("game", "Settings", "", (text) => {
    this.#go({ game: [this.#name.control.value, text.trim()].filter(Boolean).join(":") });
  });
  #position = textField("position", "Position", "the start", (position) => this.#go({ position }));
  #moves = textField("moves", "Moves", "none", (moves) => this.#go({ moves }));
  #solve = button("Solve", () =>
    this.#go({ solve: this.#state.solve === undefined ? (this.#state.moves ?? "") : undefined }),
  );
  #solved = html("span", { class: "caption", id: "solved" });
  #graph = new Field(
    "graph",
    "Your tree",
    html("textarea", { rows: 7, spellcheck: "false", wrap: "off" }),
    () => {},
  );
  #unreachable = html("p", { class: "warning" });
  /** @type {State} */
  #state = {};
  /** The tree to come back to, after a look at another game. */
  #lastTree = FIRST_TREE;
  #typingTimer = 0;

  /**
   * @param {Greeting} greeting
   * @param {(changes: State, options?: { replaces: boolean }) => void} go
   */
  constructor(greeting, go) {
    this.#greeting = greeting;
    this.#go = go;
    set(this.#solve, {
      id: "solve",
      title: "Build a tablebase from here, and colour each move by its true value",
    });
    const solver = html("div", { class: "field" }, this.#solved, this.#solve, messagePlace("solve"));
    const fields = [this.#name, this.#settings, this.#position, this.#moves].map((field) => field.element);
    this.element = html("div", { class: "game-form" }, ...fields, solver);

    const draw = () => go({ graph: this.#graph.control.value }, { replaces: true });
    this.#graph.control.addEventListener("input", () => {
      this.#lastTree = this.#graph.control.value;
      clearTimeout(this.#typingTimer);
      this.#typingTimer = setTimeout(draw, TYPING_PAUSE);
    });
    const random = button("Draw one at random", () => go({ graph: randomTree() }));
    const format = html("p", { class: "remark" }, FORMAT);
    this.editor = html("div", { class: "editor" }, this.#graph.element, this.#unreachable, format, random);
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    this.#lastTree = state.graph ?? this.#lastTree;
    const { games, game: home } = this.#greeting;
    const game = state.game ?? "";
    const isTyped = state.graph !== undefined;
    const usage = games.find((it) => nameOf(it) === nameOf(game));
    const hint = isTyped ? undefined : usage?.match(/\[:(.*)\]/)?.[1];

    /** @type {[string, string][]} */
    const options = games.map((it) => [nameOf(it), nameOf(it)]);
    const isHomeListed = games.some(
      (it) => it === home || (it.includes("[") && nameOf(it) === nameOf(home ?? "")),
    );
    if (home && !isHomeListed) options.unshift([HOME, home]);
    const chosen = isTyped ? OWN_TREE : game === home && !isHomeListed ? HOME : nameOf(game);
    fill(this.#name.control, [...options, [OWN_TREE, "a tree of your own"]], chosen);

    this.#settings.element.hidden = !hint;
    this.#settings.control.placeholder = hint ?? "";
    this.#settings.show(game.slice(nameOf(game).length + 1));
    this.#position.show(state.position ?? "");
    this.#moves.show(state.moves ?? "");
    this.#graph.show(state.graph ?? "");
    this.#solve.ariaPressed = String(state.solve !== undefined);
    this.editor.hidden = !isTyped;
  }

  /** @param {Description} description */
  describe({ solved, unreachable, seats }) {
    this.#solve.hidden = seats.length !== 2 || (solved !== null && this.#state.solve === undefined);
    this.#solved.textContent = solved === null ? "" : showMany(solved, "position");
    this.#unreachable.textContent =
      unreachable.length > 0 ? `The root does not lead to ${unreachable.join(", ")}.` : "";
  }

  /** @param {string} choice */
  #choose(choice) {
    clearTimeout(this.#typingTimer);
    if (choice === OWN_TREE) return this.#go({ graph: this.#lastTree });
    this.#go({ game: choice === HOME ? (this.#greeting.game ?? "") : choice, graph: undefined });
  }
}
