// The game's tree, of which a node is computed only when it is asked for.

import { TreeNode } from "../viewer/node.js";
import { ask } from "./engine.js";

/** @import { Counters, ListedMove, OpenedNode } from "../protocol.js" */

/** The most moves in one question, which keeps it within the limit on size. */
const MOVES_A_QUESTION = 8000;
const NODES_A_QUESTION = 500;

export class LazyTree {
  /** @type {Counters | null} */
  counters = null;
  /** The nodes that have been made here, whether or not they are computed. */
  size = 1;

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {number} most The size past which `compute` does no more.
   */
  constructor({ setup, description }, most) {
    this.root = new TreeNode(null, null, description.root_label);
    // A new name for the page gives it a new tree, whose counters start from nothing.
    this.setup = { ...setup, page: String(Math.random()) };
    this.most = most;
  }

  get isFull() {
    return this.size >= this.most;
  }

  /**
   * Gives nodes their values and their children, as far as there is room.
   *
   * @param {TreeNode[]} nodes
   */
  async compute(nodes) {
    const waiting = nodes.filter((node) => node.state === "unmade");
    while (waiting.length > 0 && !this.isFull) {
      const count = Math.min(NODES_A_QUESTION, Math.ceil(MOVES_A_QUESTION / (waiting[0].ply + 1)));
      const lines = waiting.slice(0, count).map((node) => node.line());
      const answer = await ask("open", { setup: this.setup, lines });
      waiting.splice(0, answer.nodes.length).forEach((node, place) => this.#adopt(node, answer.nodes[place]));
      this.counters = answer.counters;
    }
  }

  /** @param {TreeNode} node */
  async inspect(node) {
    const inspected = await ask("inspect", { setup: this.setup, line: node.line(), seed: 0 });
    this.#adopt(node, inspected.node);
    this.counters = inspected.counters;
    return inspected;
  }

  /**
   * @param {TreeNode} node
   * @param {OpenedNode} opened
   */
  #adopt(node, { value, role, moves }) {
    if (node.state !== "unmade") return;
    node.state = "evaluated";
    node.value = value;
    node.role = role;
    node.below = moves.length;
    node.children = moves.map((move) => unmadeChild(node, move));
    this.size += moves.length;
  }
}

/**
 * @param {TreeNode} parent
 * @param {ListedMove} move
 */
export function unmadeChild(parent, { text, label, truth }) {
  const child = new TreeNode(parent, text, label);
  child.truth = truth;
  return child;
}
