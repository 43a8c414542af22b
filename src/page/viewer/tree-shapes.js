// How nodes and edges are drawn, in a tree that grows downwards or sideways.

import { set, showCount, svg } from "./dom.js";

/** @import { Point } from "./camera.js" */
/** @import { TreeNode } from "./node.js" */

const LETTER_WIDTH = 7.3;
const LONGEST_LABEL = 12;
const LONGEST_VALUE = 26;
const ROLE_SHAPES = { max: "M-5 4h10L0-5z", min: "M-5-4h10L0 5z", chance: "M-5 0 0-5 5 0 0 5z", end: "" };

/** The sizes of a tree's drawing, in pixels at full scale. All its nodes have one size. */
export class Metrics {
  #labelLetters = 2;
  #valueLetters = 3;

  /** @param {boolean} isSideways */
  constructor(isSideways) {
    this.isSideways = isSideways;
    /** The axis along which plies follow one another. */
    this.depthAxis = isSideways ? 0 : 1;
    this.height = isSideways ? 24 : 38;
  }

  /**
   * @param {string} label
   * @param {string} value
   */
  makeRoomFor(label, value) {
    this.#labelLetters = Math.max(this.#labelLetters, Math.min(label.length, LONGEST_LABEL));
    this.#valueLetters = Math.max(this.#valueLetters, Math.min(value.length, LONGEST_VALUE));
  }

  get width() {
    const [label, value] = [this.#labelLetters, this.#valueLetters];
    return (this.isSideways ? label + value + 2 : Math.max(label, value)) * LETTER_WIDTH + 10;
  }

  /**
   * @param {TreeNode} node
   * @returns {Point}
   */
  pointOf({ across, ply }) {
    return this.isSideways ? [ply * (this.width + 84), across * 30] : [across * (this.width + 7), ply * 88];
  }

  /**
   * @param {Point} from A parent's centre on the screen.
   * @param {Point} to Its child's.
   * @param {number} scale
   */
  edge([x0, y0], [x1, y1], scale) {
    if (this.isSideways) {
      const [start, end] = [x0 + (this.width / 2) * scale, x1 - (this.width / 2) * scale];
      return `M${start} ${y0}C${(start + end) / 2} ${y0} ${(start + end) / 2} ${y1} ${end} ${y1}`;
    }
    const [start, end] = [y0 + (this.height / 2) * scale, y1 - (this.height / 2) * scale];
    return `M${x0} ${start}C${x0} ${(start + end) / 2} ${x1} ${(start + end) / 2} ${x1} ${end}`;
  }
}

/**
 * @param {string} text
 * @param {number} letters
 */
function shorten(text, letters) {
  return text.length > letters ? `${text.slice(0, letters - 1)}…` : text;
}

/** @param {TreeNode} node */
export function classOfNode({ state, mark, isBest, isFaded }) {
  return `${mark || state}${isBest ? " best" : ""}${isFaded ? " faded" : ""}`;
}

/** @param {TreeNode} node The node that the edge leads to. */
export function classOfEdge(node) {
  if (node.state === "open" && !node.isFaded) return "open";
  if (node.mark === "first" || node.mark === "second") return node.mark;
  if (node.truth) return `${node.truth.result}${node.isBest ? " wide" : ""}`;
  if (node.isBest) return "best";
  return ["unmade", "hidden", "future"].includes(node.state) || node.isFaded ? "unmade" : "made";
}

/**
 * @param {TreeNode} node
 * @param {boolean} isSelected
 * @returns {string} Equal for nodes that are drawn alike.
 */
export function signatureOf(node, isSelected) {
  const { label, value, note, role, below, truth, isCrossed, shown, children } = node;
  const facts = [classOfNode(node), label, value, note, role, below, truth?.text, isCrossed, isSelected];
  return JSON.stringify([...facts, shown.length, children.length]);
}

/**
 * @param {TreeNode} node
 * @param {Metrics} metrics
 * @param {boolean} isSelected
 * @returns {SVGGElement} Centred on the origin.
 */
export function drawNode(node, metrics, isSelected) {
  const { width, height, isSideways } = metrics;
  const box = { x: -width / 2, y: -height / 2, width, height, rx: node.role === "end" ? 2 : 8 };
  const description = [node.label, node.value, node.note, node.truth?.text].filter(Boolean).join(", ");
  const group = svg("g", {
    class: `node ${classOfNode(node)}`,
    role: "treeitem",
    "aria-label": description,
    "aria-level": node.ply + 1,
    "aria-selected": String(isSelected),
    "aria-expanded": node.children.length > 0 && String(node.shown.length > 0),
  });
  group.append(svg("title", {}, description));
  if (isSelected) {
    const ring = { x: box.x - 4, y: box.y - 4, width: width + 8, height: height + 8, rx: box.rx + 4 };
    group.append(svg("rect", { class: "ring", ...ring }));
  }
  group.append(svg("rect", { class: "box", ...box }), ...drawTexts(node, metrics));

  // Whatever concerns the children is drawn where their edges leave, and the move where its edge arrives.
  const [x, y] = isSideways ? [width / 2, 0] : [0, height / 2];
  if (node.role) {
    const transform = `translate(${x} ${y + (isSideways ? 0 : 2)})`;
    group.append(svg("path", { class: `role ${node.role}`, d: ROLE_SHAPES[node.role], transform }));
  }
  const caption = node.note || (node.shown.length === 0 && node.below > 0 ? `⋯${showCount(node.below)}` : "");
  if (caption) {
    const below = { x: 0, y: y + 17, class: "note centred" };
    const above = { x: 6, y: -y - 10, class: "note" };
    const place = isSideways ? { x: x + 10, class: "note" } : node.shown.length > 0 ? above : below;
    const text = svg("text", place, shorten(caption, LONGEST_VALUE));
    if (!node.note && node.belowMark) text.classList.add(node.belowMark);
    group.append(text);
  }
  if (node.isCrossed) {
    const transform = `translate(${isSideways ? -x - 12 : 0} ${isSideways ? 0 : -y - 12})`;
    group.append(svg("path", { class: "cross", d: "M-5-5 5 5M5-5-5 5", transform }));
  }
  if (node.truth) group.append(svg("circle", { class: node.truth.result, cx: box.x, cy: box.y, r: 4.5 }));
  return group;
}

/**
 * @param {TreeNode} node
 * @param {Metrics} metrics
 */
function drawTexts(node, { width, isSideways }) {
  const label = svg("text", { class: "label centred" }, shorten(node.label, LONGEST_LABEL));
  const value = svg("text", { class: "value centred" }, shorten(node.value, LONGEST_VALUE));
  // A typed tree names each leaf by its payoff.
  const isNamedByValue = node.role === "end" && Number(node.label) === Number(node.value);
  if (!node.value || isNamedByValue) return [label];
  if (!isSideways) return [set(label, { y: -8 }), set(value, { y: 7 })];
  return [
    set(label, { x: 8 - width / 2, class: "label" }),
    set(value, { x: width / 2 - 9, class: "value end" }),
  ];
}
