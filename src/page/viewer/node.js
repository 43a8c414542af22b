// A node of the tree on the page.

/** @import { Line, Role, Truth } from "../protocol.js" */

const NARROW = 32;
/** @type {TreeNode[]} Shared, since a layout asks every node for its children. */
const NONE = [];

export class TreeNode {
  /** @type {TreeNode[]} */
  children = [];
  /** @type {TreeNode[] | null} The children to draw, if some are drawn as one. */
  grouped = null;
  /** @type {Role | null} */
  role = null;
  /** @type {Truth | null} */
  truth = null;

  /** What has become of it, by a name in the legend. */
  state = "unmade";
  /** A second name in the legend, which takes over its colour. */
  mark = "";
  value = "";
  note = "";
  /** The count that it shows while it is folded. */
  below = 0;
  /** A name in the legend, if that count is of the nodes with that mark. */
  belowMark = "";
  isOpen = false;
  /** Whether it is open only for as long as a search's step is at or below it. */
  isPinned = false;
  isBest = false;
  isFaded = false;
  /** Whether the branch that leads to it is crossed out. */
  isCrossed = false;

  /** Its place in the layout, counted in nodes across and plies down. */
  across = 0;
  ply = 0;

  /**
   * @param {TreeNode | null} parent
   * @param {string | null} text Its move as programs write it.
   * @param {string} label
   */
  constructor(parent, text, label) {
    this.parent = parent;
    this.text = text;
    this.label = label;
    if (parent) this.ply = parent.ply + 1;
  }

  /** @returns {TreeNode[]} */
  get shown() {
    return this.isOpen || this.isPinned ? (this.grouped ?? this.children) : NONE;
  }

  /** @returns {TreeNode[]} The nodes from the root to this one. */
  path() {
    const path = [];
    for (let /** @type {TreeNode | null} */ node = this; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  /** @returns {Line} */
  line() {
    const below = this.path().slice(1);
    return below.map((node) => node.text);
  }

  /** @returns {string[]} Its line, as people read it. */
  labels() {
    const below = this.path().slice(1);
    return below.map((node) => node.label);
  }

  /**
   * @param {(node: TreeNode) => TreeNode[]} childrenOf
   * @returns {TreeNode[]} This node and those below it, ply by ply.
   */
  descendants(childrenOf = (node) => node.shown) {
    /** @type {TreeNode[]} */
    const nodes = [this];
    for (const node of nodes) {
      for (const child of childrenOf(node)) nodes.push(child);
    }
    return nodes;
  }

  /** Whether all that is below it has few enough leaves to be read at once. */
  isNarrow() {
    const all = this.descendants((node) => node.grouped ?? node.children);
    return all.filter((node) => node.children.length === 0).length <= NARROW;
  }

  openAncestors() {
    for (let node = this.parent; node; node = node.parent) node.isOpen = true;
  }
}
