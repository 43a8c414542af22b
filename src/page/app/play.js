// The mode in which a person plays against a strategy, and sees what it thought.

import { button, html, set } from "../viewer/dom.js";
import { legend } from "../viewer/legend.js";
import { ask } from "./engine.js";
import { fill, selectField } from "./fields.js";
import { SearchPane } from "./search-pane.js";
import { StrategyField } from "./strategy-field.js";

/** @import { Inspected } from "../protocol.js" */
/** @import { TreeNode } from "../viewer/node.js" */
/** @import { Scene, Shell } from "./scene.js" */

const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const USUAL_LEVEL = "5";
/** The least time between moves that the person does not make, in milliseconds. */
const PACE = 350;

const newSeed = () => String(Math.floor(Math.random() * 1e6));

export class PlayMode {
  /** @type {Scene | null} */
  #scene = null;
  #shell;
  #seat = selectField("seat", "You play", (seat) => this.#shell.go({ seat }));
  #level = selectField("level", "Level", (level) => this.#shell.go({ level }));
  #opponent = new StrategyField("opponent", "Against", (opponent) => this.#shell.go({ opponent }));
  #takeBack = button("Take back", () => this.#rewind(this.#lastOwnPly()));
  #history = html("div", { class: "toolbar history", "aria-label": "The moves played" });
  #legend = html("div");
  #pane;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#pane = new SearchPane("", { onSelect: (node) => this.#showThought(node), note: shell.note });
    const newGame = button("New game", () => shell.go({ moves: undefined, luck: newSeed() }));
    const fields = [this.#seat, this.#opponent, this.#level].map((field) => field.element);
    const bar = html("div", { class: "toolbar" }, ...fields, this.#takeBack, newGame);
    this.element = html(
      "div",
      { class: "stage playing" },
      bar,
      this.#history,
      this.#pane.element,
      this.#legend,
    );
  }

  /** @param {Scene} given */
  async show(given) {
    const { setup, description } = given;
    const seat = description.seats[Number(given.state.seat)]
      ? String(Number(given.state.seat))
      : String(description.seat);
    // A game has a seed of its own, which the other modes are not given.
    const luck = (given.state.luck ?? given.state.seed)?.match(/^\d{1,15}$/)?.[0] ?? newSeed();
    const chosen = { seat, luck };
    this.#shell.note(chosen);
    const scene = { ...given, state: { ...given.state, ...chosen } };
    this.#scene = scene;

    const position = await ask("inspect", { setup, line: [], seed: Number(luck) });
    if (scene !== this.#scene) return;
    const ply = description.history.length;
    const isOver = position.node.moves.length === 0;
    const isItsTurn = !isOver && !position.roll && position.node.seat !== Number(seat);
    const lastOfIts = description.history.findLastIndex((move) => this.#isIts(move.seat));
    const asked = Number(given.state.thought);
    const thought = isItsTurn
      ? ply
      : this.#isIts(description.history[asked]?.seat ?? null)
        ? asked
        : lastOfIts;
    this.#showControls(scene, thought);
    await this.#showGame(scene, position);
    if (scene.isStandIn) return this.#showPane(false);

    const paced = new Promise((resume) => setTimeout(resume, PACE));
    const best = await this.#think(scene, thought);
    if (scene !== this.#scene) return;
    const played = description.history[thought];
    if (best && played && best !== played.text) this.#disown(played.label, thought === asked);
    const move = isItsTurn ? best : position.roll;
    await paced;
    if (move) scene.goDown([move], { replaces: true });
  }

  /**
   * The search on show did not make the move: that was given, or came from another opponent.
   *
   * @param {string} label
   * @param {boolean} wasAskedFor
   */
  #disown(label, wasAskedFor) {
    if (wasAskedFor)
      return this.#pane.warn(`This opponent did not choose ${label}. Here is what it would play.`);
    this.#showPane(false);
    this.#history.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
  }

  /** @param {boolean} isShown */
  #showPane(isShown) {
    set(this.#legend, { hidden: !isShown });
    this.#pane.element.classList.toggle("empty", !isShown);
  }

  close() {
    this.#scene = null;
    this.#pane.clear();
  }

  /** @param {number | null} seat */
  #isIts(seat) {
    return seat !== null && seat !== Number(this.#scene?.state.seat);
  }

  #lastOwnPly() {
    return (
      this.#scene?.description.history.findLastIndex(({ seat }) => seat !== null && !this.#isIts(seat)) ?? -1
    );
  }

  /** @param {number} plies */
  #movesUpTo(plies) {
    const history = this.#scene?.description.history ?? [];
    return history
      .slice(0, plies)
      .map(({ text }) => text)
      .join(" ");
  }

  /** @param {number} plies */
  #rewind(plies) {
    this.#shell.go({ moves: this.#movesUpTo(plies) || undefined });
  }

  /**
   * @param {Scene} scene
   * @param {number} thought The ply whose search is on show.
   */
  #showControls({ state, description }, thought) {
    const { seats, history, usual } = description;
    fill(
      this.#seat.control,
      seats.map((name, seat) => [String(seat), name]),
      state.seat ?? "",
    );
    fill(
      this.#level.control,
      LEVELS.map((level) => [level, level]),
      state.level ?? USUAL_LEVEL,
    );
    const opponent = state.opponent ?? usual.opponent;
    this.#opponent.show(description, opponent);
    this.#level.control.disabled = /[:,]\s*skill\s*=/.test(opponent);
    for (const field of [this.#seat, this.#opponent, this.#level]) field.element.hidden = seats.length === 1;
    this.#takeBack.disabled = this.#lastOwnPly() < 0;

    const played = history.map(({ label, seat }, ply) => {
      if (!this.#isIts(seat)) return html("span", {}, label);
      const attributes = { title: "See what it thought", "aria-pressed": String(ply === thought) };
      return button(label, () => this.#shell.go({ thought: String(ply) }, { replaces: true }), attributes);
    });
    const hint = html(
      "span",
      { class: "remark" },
      `Make a move on the board.${seats.length > 1 ? " What your opponent thought appears here." : ""}`,
    );
    this.#history.replaceChildren(...(played.length > 0 ? played : [hint]));
    this.#history.scrollLeft = this.#history.scrollWidth;
    const mover = history[thought]?.seat ?? description.seat;
    const thinker = seats[description.fixed_viewer ?? mover];
    const remark = seats.length === 2 ? `Scores are for ${thinker}, who moves at ▲.` : "";
    this.#legend.replaceChildren(legend(["unmade", "evaluated", "reused", "cut", "best"], remark));
    this.#showPane(thought >= 0);
  }

  /**
   * @param {Scene} scene
   * @param {Inspected} position
   */
  async #showGame(scene, position) {
    const isOwnTurn = !position.roll && !this.#isIts(position.node.seat);
    const onMove = isOwnTurn ? (/** @type {string} */ move) => scene.goDown([move]) : null;
    const { seats } = scene.description;
    const isOver = position.node.moves.length === 0;
    const own = seats.length > 1 ? `You played ${seats[Number(scene.state.seat)]}.` : "";
    const remark = isOver ? own : isOwnTurn ? "Your turn." : "";
    this.#backToGame.onclick = () => this.#showGame(scene, position);
    await this.#shell.panel.show(position, { line: [], onMove, remark, isFlipped: this.#isFlipped });
  }

  #backToGame = html("button", { type: "button", class: "primary" }, "Back to the game");

  get #isFlipped() {
    return this.#scene?.state.seat === "1";
  }

  /**
   * Shows the opponent's search at a ply of the game. Its seed makes that the same each time.
   *
   * @param {Scene} scene
   * @param {number} ply
   * @returns {Promise<string | undefined>} The move that it chooses.
   */
  async #think({ state, setup, description }, ply) {
    if (ply < 0) return void this.#pane.clear();
    const order = {
      setup: { ...setup, moves: this.#movesUpTo(ply) },
      strategy: state.opponent ?? description.usual.opponent,
      fields: { seed: state.luck },
      level: Number(LEVELS.find((level) => level === state.level) ?? USUAL_LEVEL),
    };
    try {
      const hasChosen = !this.#pane.isRunning && this.#pane.lines.best.length > 0;
      const isKnown = hasChosen && JSON.stringify(order) === JSON.stringify(this.#pane.order);
      if (!isKnown && !(await this.#pane.run(order))) return undefined;
    } catch (error) {
      return void this.#shell.fail(error, { strategy: "opponent" });
    }
    await this.#pane.arrange(state);
    return this.#pane.lines.best[0];
  }

  /** @param {TreeNode} node */
  #showThought(node) {
    const options = { line: node.labels(), facts: this.#pane.factsOf(node), actions: [this.#backToGame] };
    const shown = this.#shell.panel.show(this.#pane.inspect(node), {
      ...options,
      onMove: null,
      isFlipped: this.#isFlipped,
    });
    shown.catch(this.#shell.fail);
  }
}
