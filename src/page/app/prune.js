// The mode in which a student marks the branches that alpha-beta will prune, and has that checked.

import { button, html, showMany } from "../viewer/dom.js";
import { legend } from "../viewer/legend.js";
import { TreeView } from "../viewer/tree-view.js";
import { search } from "./engine.js";
import { textField } from "./fields.js";
import { grade } from "./grading.js";
import { LazyTree } from "./lazy-tree.js";
import { readPlace, writePlace } from "./outline.js";
import { randomTree } from "./random-tree.js";
import { Refusal } from "./refusal.js";
import { Replay } from "./replay.js";
import { scoresRemark } from "./wording.js";

/** @import { TreeNode } from "../viewer/node.js" */
/** @import { Scene, Shell } from "./scene.js" */

const MOST_NODES = 1000;
const STRATEGY = "by-hand";
const TASK =
  "Alpha-beta goes from left to right, and cuts off when α ≥ β. Click each branch that it will prune.";

export class PruneMode {
  /** @type {{ tree: LazyTree, depth: string } | null} */
  #exercise = null;
  #shell;
  #depth = textField("depth", "Depth", "auto", (text) => this.#shell.go({ depth: text || undefined }));
  #verdict = html("div", { class: "verdict", "aria-live": "polite" }, TASK);
  #legend = html("div");
  #view = new TreeView("The tree to prune", {
    onSelect: (node) => this.#select(node),
    onActivate: (node) => this.#mark(node),
  });

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    const watch = () =>
      shell.go({ mode: "watch", strategy: STRATEGY, depth: this.#exercise?.depth, step: "1" });
    const bar = html(
      "div",
      { class: "toolbar" },
      this.#depth.element,
      button("Check", () => this.#check().catch(shell.fail), { class: "primary" }),
      button("Clear", () => shell.go({ marks: undefined, checked: undefined })),
      button("Watch it step by step", watch),
      button("Try a random tree", () => shell.go({ graph: randomTree() })),
    );
    this.element = html("div", { class: "stage" }, bar, this.#view.element, this.#verdict, this.#legend);
  }

  /** @param {Scene} scene */
  async show(scene) {
    const { state, setup, description } = scene;
    const tree = new LazyTree(scene, Infinity);
    const isTyped = setup.rules.graph !== null;
    const depth = state.depth ?? String(isTyped ? description.usual_depth : 2);
    this.#exercise = { tree, depth };
    this.#depth.show(state.depth ?? "");
    this.#verdict.replaceChildren(TASK);
    this.#legend.replaceChildren(legend(["right", "wrong", "missed"], scoresRemark(description)));
    this.#view.show(tree.root);
    if (!description.suits_alpha_beta) throw new Refusal("choice", "alpha-beta needs two sides, and no dice");
    if (!/^0*[1-9]\d?$/.test(depth.trim())) throw new Refusal("depth", "write a whole number from 1 to 99");

    await grow(tree, Number(depth));
    if (tree !== this.#exercise?.tree) return;
    for (const place of state.marks?.split(",") ?? []) readPlace(tree.root, place).isCrossed = true;
    tree.root.isCrossed = false;
    this.#view.show(tree.root, tree.root, "≥+10");
    this.#select(tree.root);
    if (state.checked) await this.#check();
    // The work begins at the first leaf, which a wide tree has off the screen.
    if (tree === this.#exercise?.tree) this.#view.reveal(firstLeaf(tree.root));
  }

  close() {
    this.#exercise = null;
  }

  /** @param {TreeNode} node */
  #select(node) {
    const tree = this.#exercise?.tree;
    if (!tree || node.path()[0] !== tree.root) return;
    this.#view.select(node);
    this.#shell.panel.show(tree.inspect(node), { line: node.labels(), onMove: null }).catch(this.#shell.fail);
  }

  /** @param {TreeNode} node */
  #mark(node) {
    node.isCrossed = !node.isCrossed && node.parent !== null;
    const { nodes } = this.#view;
    for (const other of nodes) {
      other.mark = "";
      if (other.isOpen) other.value = "";
    }
    this.#verdict.replaceChildren(TASK);
    const marks = nodes.filter(({ isCrossed }) => isCrossed).map(writePlace);
    this.#shell.note({ marks: marks.join(",") || undefined, checked: undefined });
    this.#select(node);
  }

  async #check() {
    if (!this.#exercise?.tree.root.isOpen) return;
    const { tree, depth } = this.#exercise;
    const replay = new Replay();
    const order = { setup: tree.setup, strategy: STRATEGY, fields: { depth }, level: null };
    await search(order, (news) => replay.add(news.told), new AbortController().signal);
    if (tree !== this.#exercise?.tree) return;

    const { pruned, faults } = grade(tree.root, replay);
    const branches = showMany(pruned, "branch", "branches");
    const summary =
      faults.length === 0
        ? `Right. Alpha-beta prunes ${branches}.`
        : `Not yet: ${showMany(faults.length, "mistake")}.`;
    const reasons = faults.map((fault) => html("li", {}, fault));
    this.#verdict.replaceChildren(
      html("strong", { class: faults.length === 0 ? "right" : "wrong" }, summary),
      html("ul", {}, ...reasons),
    );
    this.#view.refresh();
    this.#shell.note({ checked: "1" });
  }
}

/**
 * @param {TreeNode} node
 * @returns {TreeNode}
 */
function firstLeaf(node) {
  return node.shown.length > 0 ? firstLeaf(node.shown[0]) : node;
}

/**
 * Opens the whole tree to a depth. Only its leaves show their values.
 *
 * @param {LazyTree} tree
 * @param {number} depth
 */
async function grow(tree, depth) {
  let ply = [tree.root];
  const inner = [];
  for (let count = 1; ply.length > 0; count += ply.length) {
    if (count > MOST_NODES)
      throw new Refusal("depth", `that is over ${MOST_NODES} nodes to work by hand: lower it`);
    await tree.compute(ply);
    const parents = ply.filter((node) => node.ply < depth && node.children.length > 0);
    for (const node of ply) node.below = 0;
    inner.push(...parents);
    ply = parents.flatMap((node) => node.children);
  }
  for (const node of inner) Object.assign(node, { isOpen: true, value: "", state: "generated" });
}
