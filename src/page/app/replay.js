// A search as the library tells it: its nodes, and steps that can be taken and taken back.

import { showCount } from "../viewer/dom.js";
import { TreeNode } from "../viewer/node.js";
import { unmadeChild } from "./lazy-tree.js";

/** @import { Instalment, ListedMove, Step } from "../protocol.js" */

/** @typedef {{ state: string, value: string, note: string, iteration: number }} Look */

/** @type {Look} */
const UNVISITED = { state: "future", value: "", note: "", iteration: Infinity };
/** More moves than this that were never tried are drawn as one node, except at the root. */
const MOST_UNMADE = 4;

export class Replay {
  root = new TreeNode(null, null, "root");
  /** @type {TreeNode[]} Those that the search visited, by their places. */
  nodes = [];
  /** @type {Step[]} */
  steps = [];
  /** @type {Set<TreeNode>} The nodes that have a visit below them that is not told. */
  folded = new Set();
  /** The present step. */
  step = -1;
  visits = 0;
  longestValue = "";
  /** @type {Look[]} By the nodes' places. */
  #looks = [];
  /** @type {Look[][]} For each step taken, the looks that it replaced. */
  #replaced = [];
  #iteration = 0;

  /** @param {Instalment} instalment */
  add({ nodes, moves, folded, steps, visits }) {
    const lists = new Map(moves);
    /** @type {Set<TreeNode>} */
    const changed = new Set();
    /** @type {(place: number, moves: ListedMove[] | undefined) => void} */
    const list = (place, moves) => {
      const node = this.nodes[place];
      if (moves) node.children = moves.map((move) => unmadeChild(node, move));
      lists.delete(place);
      changed.add(node);
    };

    for (const { parent, text, label, role } of nodes) {
      if (this.nodes.length > 0) list(parent, lists.get(parent));
      const node = this.nodes.length === 0 ? this.root : childOf(this.nodes[parent], text, label);
      node.label = label;
      node.role = role;
      node.state = UNVISITED.state;
      this.nodes.push(node);
      this.#looks.push(UNVISITED);
    }
    for (const [place, moves] of lists) list(place, moves);
    for (const node of changed) group(node);
    for (const place of folded) this.folded.add(this.nodes[place]);
    for (const step of steps) this.#addStep(step);
    this.visits = visits;
  }

  /** @param {string} text A last word, for a search that could give none itself. */
  conclude(text) {
    const counts = {
      evaluated: 0,
      reused: 0,
      cutoffs: 0,
      hits: 0,
      ...this.steps.at(-1)?.counts,
      visits: this.visits,
    };
    this.steps.push({ kind: "remark", node: 0, text, changes: [], recalls: null, counts });
  }

  /** @param {number} step */
  seek(step) {
    this.step = Math.min(step, this.steps.length - 1);
    const shown = this.steps[this.step]?.recalls ?? this.step;
    while (this.#replaced.length <= shown) this.#forward();
    while (this.#replaced.length > shown + 1) this.#back();
    this.nodes.forEach((node, place) => {
      const { state, value, note, iteration } = this.#looks[place];
      Object.assign(node, { state, value, note, isFaded: iteration < this.#iteration, isPinned: false });
    });
    for (const node of this.nodes) {
      const isCut = node.state === "cut" && !node.isFaded;
      for (const child of node.grouped ?? node.children) {
        child.isCrossed = isCut && !this.folded.has(node) && (child.isFaded || !hasBeenVisited(child));
      }
    }
  }

  /**
   * @param {string[]} line
   * @returns {TreeNode[]} The root, and as much of the line as was visited.
   */
  follow(line) {
    const path = [this.root];
    for (const move of line) {
      const child = path.at(-1)?.children.find(({ text, state }) => text === move && state !== "unmade");
      if (!child) break;
      path.push(child);
    }
    return path;
  }

  /** @param {Step} step */
  #addStep(step) {
    this.steps.push(step);
    for (const [, , value] of step.changes) {
      if (value.length > this.longestValue.length) this.longestValue = value;
    }
  }

  #forward() {
    const { kind, changes } = this.steps[this.#replaced.length];
    if (kind === "iteration") this.#iteration++;
    this.#replaced.push(changes.map(([place]) => this.#looks[place]));
    for (const [place, state, value, note] of changes) {
      this.#looks[place] = { state, value, note, iteration: this.#iteration };
    }
  }

  #back() {
    const { kind, changes } = this.steps[this.#replaced.length - 1];
    if (kind === "iteration") this.#iteration--;
    this.#replaced.pop()?.forEach((look, index) => (this.#looks[changes[index][0]] = look));
  }
}

/** @param {TreeNode} node */
function hasBeenVisited({ state }) {
  return state !== "unmade" && state !== UNVISITED.state;
}

/**
 * @param {TreeNode} parent
 * @param {string | null} text A null move is in no list of moves, and so is added.
 * @param {string} label
 */
function childOf(parent, text, label) {
  const listed = parent.children.find((child) => child.text === text);
  if (listed) return listed;
  const child = new TreeNode(parent, text, label);
  parent.children.push(child);
  return child;
}

/** @param {TreeNode} node */
function group(node) {
  const visited = node.children.filter(({ state }) => state !== "unmade");
  const unmade = node.children.length - visited.length;
  const isCrowded = unmade > MOST_UNMADE && node.parent !== null;
  node.grouped = isCrowded ? [...visited, new TreeNode(node, null, `×${showCount(unmade)}`)] : null;
  node.below = visited.length;
}

/** @param {TreeNode} node Whether it stands for several moves that were never tried. */
export function isGroup(node) {
  return node.parent !== null && !node.parent.children.includes(node);
}
