// The modes in which one search is watched, or two side by side.

import { button, html, showCount } from "../viewer/dom.js";
import { legend } from "../viewer/legend.js";
import { markDifference } from "./difference.js";
import { textField } from "./fields.js";
import { SearchPane } from "./search-pane.js";
import { StrategyField } from "./strategy-field.js";
import { scoresRemark, truthNames } from "./wording.js";

/** @import { TreeNode } from "../viewer/node.js" */
/** @import { Scene, Shell } from "./scene.js" */

/** Each setting of a search, with its label and what stands for none. */
const SETTINGS = [
  ["depth", "Depth", "auto"],
  ["nodes", "Nodes", "any"],
  ["simulations", "Simulations", "auto"],
  ["time", "Time", "60s"],
  ["lines", "Lines", "1"],
  ["seed", "Seed", "0"],
];
const STATES = ["unmade", "open", "evaluated", "reused", "cut", "best"];

export class WatchMode {
  #shell;
  #settings;
  #sides;
  #tally = html("strong", { class: "tally" });
  #legend = html("div");
  /** @type {Scene | null} */
  #scene = null;

  /**
   * @param {Shell} shell
   * @param {boolean} compares
   */
  constructor(shell, compares) {
    this.#shell = shell;
    this.#settings = SETTINGS.map(([name, label, placeholder]) =>
      textField(name, label, placeholder, (text) => shell.go({ [name]: text || undefined })),
    );
    this.#sides = compares
      ? [this.#side("strategy", "A", ""), this.#side("rival", "B", "2")]
      : [this.#side("strategy", "Strategy", "")];
    const settings = html("div", { class: "settings" }, ...this.#settings.map((field) => field.element));
    const bar = html("div", { class: "toolbar" }, settings, this.#tally);
    for (const { field, pane } of this.#sides) {
      if (compares) pane.element.prepend(html("div", { class: "toolbar" }, field.element));
      else bar.prepend(field.element);
    }
    const panes = html("div", { class: "panes" }, ...this.#sides.map(({ pane }) => pane.element));
    this.element = html("div", { class: "stage" }, bar, panes, this.#legend);
  }

  /**
   * @param {"strategy" | "rival"} key
   * @param {string} label
   * @param {string} suffix
   */
  #side(key, label, suffix) {
    const field = new StrategyField(key, label, (spec) => this.#shell.go({ [key]: spec }));
    /** @type {SearchPane} */
    const pane = new SearchPane(suffix, {
      onSelect: (node) => this.#select(pane, node),
      note: this.#shell.note,
    });
    return { key, field, pane };
  }

  /** @param {Scene} scene */
  async show(scene) {
    const { state, setup, description } = scene;
    this.#scene = scene;
    this.#tally.textContent = "";
    const names = this.#sides.length > 1 ? ["unmade", "both", "first", "second", "best"] : STATES;
    this.#legend.replaceChildren(legend([...names, ...truthNames(description)], scoresRemark(description)));
    const fields = Object.fromEntries(SETTINGS.map(([name]) => [name, state[name] ?? ""]));
    for (const field of this.#settings) field.show(fields[field.control.id]);

    const searches = this.#sides.map(async ({ key, field, pane }) => {
      const strategy = state[key] ?? description.usual[key];
      field.show(description, strategy);
      try {
        return await pane.run({ setup, strategy, fields, level: null });
      } catch (error) {
        this.#shell.fail(error, { strategy: key });
        return false;
      }
    });
    await this.#shell.showRoot(scene);
    const haveEnded = await Promise.all(searches);
    if (scene !== this.#scene) return;

    if (this.#sides.length > 1 && haveEnded.every(Boolean)) this.#compare();
    for (const { pane } of this.#sides.filter((_, place) => haveEnded[place]).reverse()) {
      this.#select(pane, await pane.arrange(state));
    }
  }

  close() {
    this.#scene = null;
    for (const { pane } of this.#sides) pane.clear();
  }

  #compare() {
    const [first, second] = this.#sides.map(({ pane }) => pane.replay);
    const { both, alone: onlyFirst } = markDifference(first, second, "first");
    const { alone: onlySecond } = markDifference(second, first, "second");
    const part = first.folded.size + second.folded.size > 0 ? "Of the nodes not folded, both" : "Both";
    const [shared, a, b] = [both, onlyFirst, onlySecond].map(showCount);
    this.#tally.textContent = `${part} visit ${shared}, only A ${a}, and only B ${b}.`;
  }

  /**
   * @param {SearchPane} pane
   * @param {TreeNode} node
   */
  #select(pane, node) {
    if (!this.#scene) return;
    const { panel, fail } = this.#shell;
    const { goDown } = this.#scene;
    const line = node.line().filter((move) => move !== null);
    // No game goes on after a null move.
    const isReal = line.length === node.ply;
    const actions = node.parent && isReal ? [button("Search from here", () => goDown(line))] : [];
    const onMove = isReal ? (/** @type {string} */ move) => goDown([...line, move]) : null;
    panel
      .show(pane.inspect(node), { line: node.labels(), facts: pane.factsOf(node), actions, onMove })
      .catch(fail);
  }
}
