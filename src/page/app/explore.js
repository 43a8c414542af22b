// The mode in which a click computes a node and shows its moves.

import { button, html, showCount } from "../viewer/dom.js";
import { legend } from "../viewer/legend.js";
import { TreeView } from "../viewer/tree-view.js";
import { Counters } from "./counters.js";
import { LazyTree } from "./lazy-tree.js";
import { applyOutline, readOutline, readPlace, writeOutline, writePlace } from "./outline.js";
import { scoresRemark, truthNames } from "./wording.js";

/** @import { TreeNode } from "../viewer/node.js" */
/** @import { Scene, Shell } from "./scene.js" */

/** Past this many nodes, only a click opens one. */
const MOST_NODES = 20_000;

export class ExploreMode {
  /** @type {LazyTree | null} */
  #tree = null;
  /** @type {TreeNode | null} The node that was last asked for. */
  #wanted = null;
  /** @type {Scene | null} */
  #scene = null;
  #shell;
  #counters = new Counters();
  #full = html("span", { class: "warning" });
  #legend = html("div");
  #view = new TreeView("The game's tree", {
    onSelect: (node) => this.#try(this.#select(node, node.isOpen)),
    onActivate: (node) => this.#try(this.#select(node, !node.isOpen || node !== this.#view.selected)),
    onOpen: (node) => this.#try(this.#select(node, true)),
  });

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    const title = "Open every node at the edge of the selected subtree";
    const openPly = button("Open a ply", () => this.#try(this.#openPly()), { title });
    this.#view.overlay.append(html("div", {}, this.#counters.element, this.#full), openPly);
    this.element = html("div", { class: "stage" }, this.#view.element, this.#legend);
  }

  /** @param {Scene} scene */
  async show(scene) {
    const { state, description } = scene;
    const tree = new LazyTree(scene, MOST_NODES);
    this.#scene = scene;
    this.#tree = tree;
    // A lone root is computed by its selection, so that nothing counts as reused.
    if (state.open) await applyOutline(tree.root, readOutline(state.open), (nodes) => tree.compute(nodes));
    const selected = readPlace(tree.root, state.at ?? "");
    const inspected = await tree.inspect(selected);
    if (tree !== this.#tree) return;

    tree.root.isOpen ||= !state.open;
    selected.openAncestors();
    const remark = `Click a move to compute its node. ${scoresRemark(description)}`;
    this.#legend.replaceChildren(legend(["unmade", "evaluated", ...truthNames(description)], remark));
    this.#view.show(tree.root, selected);
    await this.#present(tree, selected, inspected);
  }

  close() {
    this.#tree = null;
  }

  /** @param {Promise<void>} work */
  #try(work) {
    work.catch(this.#shell.fail);
  }

  /**
   * @param {TreeNode} node
   * @param {boolean} isOpen
   */
  async #select(node, isOpen) {
    const tree = this.#tree;
    if (!tree || node.path()[0] !== tree.root) return;
    this.#wanted = node;
    node.isOpen = isOpen;
    node.openAncestors();
    // The next key may come before the answer does.
    this.#view.selected = node;
    const inspected = await tree.inspect(node);
    if (tree !== this.#tree) return;
    if (node !== this.#wanted) return this.#view.refresh();
    this.#view.select(node);
    await this.#present(tree, node, inspected);
  }

  /**
   * @param {LazyTree} tree
   * @param {TreeNode} node
   * @param {import("../protocol.js").Inspected} inspected
   */
  async #present(tree, node, inspected) {
    /** @param {string} move */
    const onMove = (move) => {
      const child = node.children.find(({ text }) => text === move);
      if (child) this.#try(this.#select(child, true));
    };
    const scene = this.#scene;
    const startHere = button("Make this the root", () => scene?.goDown(node.line().map(String)));
    this.#record(tree);
    await this.#shell.panel.show(inspected, {
      line: node.labels(),
      onMove,
      actions: node.parent ? [startHere] : [],
    });
  }

  async #openPly() {
    const tree = this.#tree;
    if (!tree) return;
    const edge = this.#view.selected.descendants().filter((node) => !node.isOpen);
    await tree.compute(edge);
    if (tree !== this.#tree) return;
    for (const node of edge) node.isOpen = node.state !== "unmade";
    this.#view.refresh();
    this.#view.frame(0);
    this.#record(tree);
  }

  /** @param {LazyTree} tree */
  #record(tree) {
    this.#counters.show({ ...tree.counters, "on the page": this.#view.nodes.length });
    this.#full.textContent = tree.isFull
      ? `Past ${showCount(MOST_NODES)} nodes, only a click opens one.`
      : "";
    const open = writeOutline(tree.root, (node) => node.state !== "unmade");
    this.#shell.note({ open: open || undefined, at: writePlace(this.#view.selected) || undefined });
  }
}
