// The explorer's page. It turns the state in the address into a scene, which the present mode shows.

import { button, html } from "../viewer/dom.js";
import { brand, themeSwitch } from "../viewer/theme.js";
import { pushAddress, readAddress, replaceAddress } from "./address.js";
import { changed } from "./changes.js";
import { ask } from "./engine.js";
import { ExploreMode } from "./explore.js";
import { clearMessages, showMessage } from "./fields.js";
import { FIRST_TREE, GameForm } from "./game-form.js";
import { PlayMode } from "./play.js";
import { PositionPanel } from "./position-panel.js";
import { PruneMode } from "./prune.js";
import { Refusal } from "./refusal.js";
import { WatchMode } from "./watch.js";

/** @import { Greeting } from "../protocol.js" */
/** @import { State } from "./address.js" */
/** @import { Mode, Scene, Shell } from "./scene.js" */

/** @type {Map<string, { title: string, make: (shell: Shell) => Mode }>} */
const MODES = new Map([
  ["explore", { title: "Explore", make: (shell) => new ExploreMode(shell) }],
  ["watch", { title: "Watch", make: (shell) => new WatchMode(shell, false) }],
  ["compare", { title: "Compare", make: (shell) => new WatchMode(shell, true) }],
  ["prune", { title: "Prune", make: (shell) => new PruneMode(shell) }],
  ["play", { title: "Play", make: (shell) => new PlayMode(shell) }],
]);
/** The first game of a page that was started with none. */
const USUAL_GAME = "connect4";

class Page {
  panel = new PositionPanel();
  /** @type {State} */
  #state = {};
  /** @type {Map<string, Mode>} */
  #modes = new Map();
  /** @type {Mode | null} */
  #mode = null;
  /** The number of the last call of `#show`. */
  #latest = 0;
  /** The number of the last call that found a scene. */
  #shown = 0;
  #greeting;
  #form;
  #banner = html("p", { class: "banner message", role: "alert" });
  #main = html("main");
  #aside = html("aside");
  #tabs = [...MODES].map(([mode, { title }]) =>
    button(title, () => mode !== this.#main.dataset.mode && this.go({ mode }), { "data-mode": mode }),
  );

  /** @param {Greeting} greeting */
  constructor(greeting) {
    this.#greeting = greeting;
    this.#form = new GameForm(greeting, this.go);
    this.#aside.append(this.#form.editor, this.panel.picture, this.panel.details);
    const modes = html("nav", { "aria-label": "Mode" }, ...this.#tabs);
    const header = html("header", {}, brand(), modes, this.#form.element, themeSwitch());
    document.body.replaceChildren(header, this.#banner, this.#main);
    addEventListener("popstate", () => this.#open());
    this.#open();
  }

  /** @type {Shell["go"]} */
  go = (changes, options) => {
    const old = this.#state;
    this.#state = changed(old, changes);
    if (options?.replaces) replaceAddress(this.#state);
    else pushAddress(old, this.#state);
    this.#show().catch(this.fail);
  };

  /** @type {Shell["note"]} */
  note = (changes) => {
    if (this.#shown === this.#latest) this.#record(changes);
  };

  /** @param {State} changes */
  #record(changes) {
    this.#state = { ...this.#state, ...changes };
    replaceAddress(this.#state);
  }

  /** @type {Shell["showRoot"]} */
  showRoot = async ({ setup, goDown }) => {
    const root = ask("inspect", { setup, line: [], seed: 0 });
    await this.panel.show(root, { line: [], onMove: (move) => goDown([move]) });
  };

  /** @type {Shell["fail"]} */
  fail = (error, fieldNames = {}) => {
    if (!(error instanceof Refusal)) console.error(error);
    const field = error instanceof Refusal ? (fieldNames[error.field] ?? error.field) : "";
    const message = error instanceof Error ? error.message : String(error);
    if (!showMessage(field, message)) this.#banner.textContent = message;
  };

  #open() {
    const { game, position, moves, strategies, fields } = this.#greeting;
    const [strategy, rival] = strategies;
    const given = Object.entries({
      game: game ?? USUAL_GAME,
      position: position ?? "",
      moves,
      strategy,
      rival,
      opponent: strategy,
      ...fields,
    });
    const address = readAddress();
    const namesAGame = address.game !== undefined || address.graph !== undefined;
    this.#state = {
      ...(namesAGame ? {} : Object.fromEntries(given.filter(([, value]) => value))),
      ...address,
    };
    replaceAddress(this.#state);
    this.#show().catch(this.fail);
  }

  async #show() {
    const number = ++this.#latest;
    const name = MODES.has(this.#state.mode ?? "") ? (this.#state.mode ?? "") : "explore";
    clearMessages();
    this.#form.show(this.#state);
    for (const tab of this.#tabs) tab.ariaCurrent = String(tab.dataset.mode === name);
    this.#main.ariaBusy = "true";
    try {
      const scene = await this.#describe(this.#state, number);
      if (number !== this.#latest || !scene) return;
      this.#shown = number;
      this.#form.describe(scene.description);
      await this.#switchTo(name).show(scene);
    } catch (error) {
      if (number === this.#latest) this.fail(error);
    } finally {
      if (number === this.#latest) this.#main.ariaBusy = "false";
    }
  }

  /**
   * A field that is refused gets its message, and the page carries on without it.
   *
   * @param {State} state
   * @param {number} number
   * @param {boolean} isStandIn
   * @returns {Promise<Scene | null>} Null to keep what is on show.
   */
  async #describe(state, number, isStandIn = false) {
    const { game = "", graph = null, position = "", solve = null, moves = "" } = state;
    const setup = { rules: { game, graph, position, solve }, moves, strategy: null, page: "" };
    try {
      const description = await ask("describe", setup);
      const played = description.history.map(({ text }) => text);
      /** @type {Scene["goDown"]} */
      const goDown = (line, options) => {
        if (number === this.#latest) this.go({ moves: [...played, ...line].join(" ") }, options);
      };
      return { state, setup, description, isStandIn, goDown };
    } catch (error) {
      if (!(error instanceof Refusal) || number !== this.#latest) throw error;
      this.fail(error);
      const { field } = error;
      if (field === "solve") this.#record({ solve: undefined });
      if (field === "solve") this.#form.show(this.#state);
      const instead = { game: this.#greeting.game ?? USUAL_GAME, graph: FIRST_TREE }[field];
      const isKept =
        this.#shown > 0 && instead !== undefined && this.#mode === this.#modes.get(state.mode ?? "explore");
      if (!field || isKept || state[field] === instead) return null;
      return this.#describe({ ...state, [field]: instead }, number, isStandIn || field !== "solve");
    }
  }

  /** @param {string} name */
  #switchTo(name) {
    const mode = this.#modes.get(name) ?? MODES.get(name)?.make(this) ?? new ExploreMode(this);
    this.#modes.set(name, mode);
    if (mode !== this.#mode) {
      this.#mode?.close();
      this.#mode = mode;
      this.#main.replaceChildren(mode.element, this.#aside);
      this.#main.dataset.mode = name;
    }
    return mode;
  }
}

try {
  new Page(await ask("hello", null));
} catch (error) {
  document.body.replaceChildren(html("p", { class: "loading" }, String(error)));
}
