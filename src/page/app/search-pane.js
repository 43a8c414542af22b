// One search: its tree, its best lines, its counters and its steps.

import { button, html, showCount } from "../viewer/dom.js";
import { MEANINGS } from "../viewer/legend.js";
import { Stepper } from "../viewer/stepper.js";
import { TreeView } from "../viewer/tree-view.js";
import { BestLines } from "./best-lines.js";
import { Counters } from "./counters.js";
import { ask, search } from "./engine.js";
import { applyOutline, readOutline, readPlace, writeOutline, writePlace } from "./outline.js";
import { Replay, isGroup } from "./replay.js";

/** @import { News, SearchOrder } from "../protocol.js" */
/** @import { TreeNode } from "../viewer/node.js" */
/** @import { State } from "./address.js" */

/** @typedef {object} Listeners
 * @property {(node: TreeNode) => void} onSelect
 * @property {(changes: State) => void} note
 */

/** "Unfold a ply" goes no further than this. */
const MOST_SHOWN = 20_000;

export class SearchPane {
  replay = new Replay();
  lines = new BestLines();
  /** @type {SearchOrder | null} */
  order = null;
  #stop = new AbortController();
  isRunning = false;
  /** Whether the user has opened or closed a node. */
  #isArranged = false;
  #suffix;
  #listeners;
  #counters = new Counters();
  #remark = html("span", { class: "warning" });
  #stopButton = button("Stop", () => this.#stop.abort(), { class: "primary", hidden: true });
  #stepper = new Stepper((step) => this.#choose(this.#goTo(step)));
  view = new TreeView("The search's tree", {
    onSelect: (node) => this.#choose(node),
    onActivate: (node) => this.#toggle(node),
    onOpen: (node) => this.#toggle(node),
  });

  /**
   * @param {string} suffix What its keys in the address end with.
   * @param {Listeners} listeners
   * @param {HTMLElement[]} head
   */
  constructor(suffix, listeners, ...head) {
    this.#suffix = suffix;
    this.#listeners = listeners;
    const unfold = button("Unfold a ply", () => this.#unfold());
    this.view.overlay.append(html("div", {}, this.#counters.element, this.#remark), this.#stopButton, unfold);
    const parts = [this.view.element, this.lines.element, this.#stepper.element];
    this.element = html("section", { class: "pane" }, ...head, ...parts);
  }

  /**
   * Runs a search, and shows it as it goes.
   *
   * @param {SearchOrder} order
   * @returns {Promise<boolean>} False if another search has taken its place.
   */
  async run(order) {
    this.clear();
    const { replay } = this;
    let isOver = false;
    /** @param {News} news */
    const onNews = (news) => {
      isOver = news.is_over;
      if (replay === this.replay) this.#hear(news);
    };
    this.order = order;
    this.#showRunning(true);
    try {
      await search(order, onNews, this.#stop.signal);
    } catch (error) {
      if (replay !== this.replay) return false;
      this.clear();
      throw error;
    }
    if (replay !== this.replay) return false;
    this.#showRunning(false);
    if (!isOver) replay.conclude(`The search is stopped, after ${showCount(replay.visits)} visits.`);
    this.#goTo(replay.steps.length - 1);
    this.view.refresh();
    return true;
  }

  /** @param {string} text */
  warn(text) {
    this.#remark.textContent = text;
  }

  clear() {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.order = null;
    this.replay = new Replay();
    this.lines.clear();
    this.#showRunning(false);
    this.#stepper.pause();
    this.#stepper.show(0, 0, "", "");
    this.#counters.show({});
    this.#remark.textContent = "";
    this.view.show(this.replay.root);
  }

  /**
   * Arranges a search that has ended as the address says, or else at its last step.
   *
   * @param {State} state
   * @returns {Promise<TreeNode>} The node that is selected.
   */
  async arrange(state) {
    const { root, nodes, steps } = this.replay;
    const [step, open, at] = ["step", "open", "at"].map((key) => state[key + this.#suffix]);
    this.#isArranged = open !== undefined;
    const isUnfolded = !this.#isArranged && root.isNarrow();
    for (const node of nodes) node.isOpen = isUnfolded;
    if (open !== undefined) await applyOutline(root, readOutline(open), () => {});
    else for (const node of this.replay.follow(this.lines.best)) node.isOpen = true;

    const stepped = this.#goTo(step?.match(/^\d+$/) ? Math.max(0, Number(step) - 1) : steps.length - 1);
    const selected = at === undefined ? stepped : readPlace(root, at);
    for (const node of selected.path().slice(0, -1)) node.isPinned = true;
    if (selected.state === "unmade" && selected.parent) selected.parent.grouped = null;
    this.view.show(root, selected, this.replay.longestValue);
    return selected;
  }

  /**
   * @param {TreeNode} node
   * @returns {Promise<import("../protocol.js").Inspected>} With the fitness that the search used.
   */
  inspect(node) {
    if (!this.order) throw new Error("there is no search");
    return ask("inspect", {
      setup: { ...this.order.setup, strategy: this.order.strategy },
      line: node.line(),
      seed: 0,
    });
  }

  /**
   * @param {TreeNode} node
   * @returns {[string, string][]}
   */
  factsOf(node) {
    const folded = this.replay.folded.has(node) ? "some visits are folded" : "";
    return [
      ["Node", MEANINGS[node.state]],
      ["Score", node.value],
      ["Note", node.note],
      ["Below", folded],
    ];
  }

  /** @param {boolean} isRunning */
  #showRunning(isRunning) {
    this.isRunning = isRunning;
    this.#stopButton.hidden = !isRunning;
    this.element.ariaBusy = String(isRunning);
  }

  /** @param {News} news */
  #hear({ told, reports }) {
    const { replay } = this;
    const hadMoves = replay.root.children.length > 0;
    replay.add(told);
    this.lines.add(reports);
    this.#remark.textContent = replay.folded.size > 0 ? "A long search: its later visits are folded." : "";
    if (replay.steps.length === 0) return;
    replay.root.isOpen = true;
    if (told.steps.length > 0) this.#goTo(replay.steps.length - 1, replay.root);
    if (!hadMoves) this.view.show(replay.root);
    this.view.refresh();
    this.#showCounts();
  }

  /**
   * @param {number} step
   * @param {TreeNode} [focus] The node to keep unfolded, if not the step's.
   * @returns {TreeNode} The step's node.
   */
  #goTo(step, focus) {
    const { replay } = this;
    replay.seek(step);
    const { kind, text, node: place } = replay.steps[replay.step];
    const node = replay.nodes[place] ?? replay.root;
    for (const above of (focus ?? node).path()) above.isPinned = above !== node || kind !== "leaf";
    for (const other of replay.nodes) other.isBest = false;
    if (replay.step === replay.steps.length - 1) {
      for (const best of replay.follow(this.lines.best)) best.isBest = true;
    }
    this.#stepper.show(replay.step, replay.steps.length, kind === "remark" ? "" : kind, text);
    this.#showCounts();
    return node;
  }

  #showCounts() {
    const { steps, step, visits: soFar } = this.replay;
    const { visits, evaluated, reused, cutoffs, hits } = steps[step].counts;
    const shown = { visits: this.isRunning ? soFar : visits, evaluated, reused };
    const savings = Object.entries({ "cut-offs": cutoffs, "table hits": hits }).filter(
      ([, count]) => count > 0,
    );
    this.#counters.show({ ...shown, ...Object.fromEntries(savings) });
  }

  /** @param {TreeNode} node */
  #toggle(node) {
    if (isGroup(node) && node.parent) {
      node.parent.grouped = null;
      this.#goTo(this.replay.step, node.parent);
      return this.#choose(node.parent);
    }
    node.isOpen = node.shown.length === 0 || node !== this.view.selected;
    node.isPinned = false;
    node.openAncestors();
    this.#isArranged = true;
    this.#choose(node);
  }

  #unfold() {
    let room = MOST_SHOWN - this.view.nodes.length;
    for (const node of this.view.nodes) {
      if (node.shown.length === 0) room -= (node.grouped ?? node.children).length;
      node.isOpen ||= room >= 0;
    }
    this.#isArranged = true;
    this.view.refresh();
    this.view.frame(0);
    this.#note();
  }

  /** @param {TreeNode} node */
  #choose(node) {
    this.view.select(node);
    if (!this.order || isGroup(node)) return;
    this.#listeners.onSelect(node);
    this.#note();
  }

  #note() {
    const { root, step, steps, nodes } = this.replay;
    const { selected } = this.view;
    const isOpen = (/** @type {TreeNode} */ node) => node.isOpen && node.children.length > 0;
    this.#listeners.note({
      [`step${this.#suffix}`]: step < steps.length - 1 ? String(step + 1) : undefined,
      [`open${this.#suffix}`]: this.#isArranged ? writeOutline(root, isOpen) : undefined,
      [`at${this.#suffix}`]: selected === nodes[steps[step]?.node] ? undefined : writePlace(selected),
    });
  }
}
