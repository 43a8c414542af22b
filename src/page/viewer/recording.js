// The page of `plytree tree --out FILE.html`: searches that were recorded, side by side.

import { button, html, showCount, showMany } from "./dom.js";
import { MEANINGS, legend } from "./legend.js";
import { TreeNode } from "./node.js";
import { PortraitView } from "./portrait.js";
import { Stepper } from "./stepper.js";
import { brand, themeSwitch } from "./theme.js";
import { TreeView } from "./tree-view.js";

/** @import { Contents, Figure, Trace } from "../protocol.js" */

const portrait = new PortraitView();

/** One trace, or the passes of one search with a list to choose from. */
class Panel {
  /** @type {Map<TreeNode, Figure>} */
  #figures = new Map();
  /** @type {TreeNode[]} In the order of their first visits. */
  #steps = [];
  #omitted = html("span", { class: "warning" });
  #stepper = new Stepper((step) => this.#goTo(step));
  #view = new TreeView("The tree", {
    onSelect: (node) => this.#select(node),
    onActivate: (node) => this.#toggle(node),
    onOpen: (node) => this.#toggle(node),
  });

  /** @param {Trace[]} passes */
  constructor(passes) {
    const list = html("select", { "aria-label": "Pass" }, ...passes.map((trace) => new Option(trace.title)));
    list.addEventListener("change", () => this.#show(passes[list.selectedIndex]));
    const title = passes.length > 1 ? list : html("h2", {}, passes[0].title);
    const unfold = button("Unfold a ply", () => this.#unfold());
    const bar = html("div", { class: "toolbar" }, title, this.#omitted, unfold);
    this.element = html("section", { class: "pane" }, bar, this.#view.element, this.#stepper.element);
    this.#show(passes[0]);
  }

  /** @param {Trace} trace */
  #show({ figures, omitted }) {
    const nodes = [new TreeNode(null, null, figures[0].label)];
    this.#figures.clear();
    figures.forEach((figure, place) => {
      const node = nodes[place];
      node.children = figure.children.map(
        (child) => (nodes[child] = new TreeNode(node, null, figures[child].label)),
      );
      node.role = figure.role;
      node.isBest = figure.best;
      node.isOpen = figure.best || place === 0;
      node.below = figure.children.length + figure.hidden;
      this.#figures.set(node, figure);
    });
    if (nodes[0].isNarrow()) for (const node of nodes) node.isOpen = true;
    const visited = [...this.#figures].filter(([, { kind }]) => kind !== "unmade" && kind !== "hidden");
    this.#steps = visited.sort(([, one], [, other]) => one.step - other.step).map(([node]) => node);
    this.#omitted.textContent = omitted;
    this.#stepper.pause();
    this.#showUpTo(this.#steps.length - 1);
    this.#stepper.show(
      this.#steps.length - 1,
      this.#steps.length,
      "",
      "Play, or step through the first visits in order.",
    );
    this.#view.show(nodes[0]);
    this.#select(nodes[0]);
  }

  /** @param {number} step */
  #showUpTo(step) {
    const now = this.#figures.get(this.#steps[step])?.step ?? 0;
    for (const [node, figure] of this.#figures) {
      const isLater = figure.step > now;
      node.state = isLater ? "future" : figure.kind;
      node.value = isLater ? "" : figure.score;
      node.isCrossed = !isLater && figure.kind === "unmade" && node.parent?.state === "cut";
      node.isPinned = false;
    }
  }

  /** @param {number} step */
  #goTo(step) {
    const node = this.#steps[step];
    this.#showUpTo(step);
    for (const above of node.path().slice(0, -1)) above.isPinned = true;
    const note = this.#figures.get(node)?.note;
    const what = note || (node.state === "generated" ? "" : MEANINGS[node.state]);
    const score = node.value && `, and scores it ${node.value}`;
    const text = `The search visits ${node.parent ? node.label : "the root"}${score}${what && `: ${what}`}.`;
    this.#stepper.show(step, this.#steps.length, "", text);
    this.#select(node);
  }

  /** @param {TreeNode} node */
  #toggle(node) {
    node.isOpen = node.shown.length === 0 || node !== this.#view.selected;
    node.isPinned = false;
    this.#select(node);
  }

  #unfold() {
    for (const node of this.#view.nodes) node.isOpen = true;
    this.#view.refresh();
    this.#view.frame(0);
  }

  /** @param {TreeNode} node */
  #select(node) {
    const figure = this.#figures.get(node);
    if (!figure) return;
    this.#view.select(node);
    portrait.show(figure.portrait, {
      line: node.labels(),
      facts: [
        ["Node", MEANINGS[figure.kind]],
        ["Score", figure.score],
        ["Note", figure.note],
        ["Visits", figure.visits > 1 ? showCount(figure.visits) : ""],
        ["Left out", figure.hidden > 0 ? showMany(figure.hidden, "move") : ""],
      ],
    });
  }
}

/**
 * @param {Trace[]} traces
 * @returns {Trace[][]} Each search's passes.
 */
function bySearch(traces) {
  /** @type {Trace[][]} */
  const searches = [];
  for (const trace of traces) {
    const earlier = searches.at(-1)?.at(-1);
    const follows = earlier?.pass && earlier.name === trace.name && earlier.pass < (trace.pass ?? 0);
    if (follows) searches.at(-1)?.push(trace);
    else searches.push([trace]);
  }
  return searches;
}

/** @type {Contents} */
const { traces, made_by } = JSON.parse(document.getElementById("contents")?.textContent ?? "");
const kinds = new Set(traces.flatMap((trace) => trace.figures.map((figure) => figure.kind)));
const names = Object.keys(MEANINGS).filter((name) => kinds.has(name) || name === "best");
const panes = html("div", { class: "panes" }, ...bySearch(traces).map((passes) => new Panel(passes).element));
const key = legend(names, "Scores and windows are for the side to move at the root, ▲.");
document.body.append(
  html("header", {}, brand(), html("span", { class: "remark" }, made_by), themeSwitch()),
  html(
    "main",
    {},
    html("div", { class: "stage" }, panes, key),
    html("aside", {}, portrait.picture, portrait.facts),
  ),
);
