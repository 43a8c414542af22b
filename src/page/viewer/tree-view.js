// A tree that can be panned, zoomed, clicked and walked by keyboard. Only the nodes in view are
// elements, and from afar even those are dots, so a large tree costs little more than a small one.

import { Camera, distance } from "./camera.js";
import { html, iconButton, set, svg } from "./dom.js";
import { layOut } from "./layout.js";
import { TreeNode } from "./node.js";
import { Strokes } from "./strokes.js";
import { stepByKey } from "./tree-keys.js";
import { Metrics, classOfEdge, classOfNode, drawNode, signatureOf } from "./tree-shapes.js";

/** @import { Box, Point } from "./camera.js" */

/** @typedef {object} Listeners
 * @property {(node: TreeNode) => void} onSelect The keyboard has moved to a node.
 * @property {(node: TreeNode) => void} onActivate A node has been clicked, or Enter pressed on it.
 * @property {(node: TreeNode) => void} [onOpen] The keyboard would go below a node that is closed.
 */

/** Below this scale nodes are dots. */
const DOTS_SCALE = 0.35;
/** The least scale at which a tree is first shown. */
const LEGIBLE_SCALE = 0.8;
const FULL_SCALE = 1.25;
/** A root with more moves than this grows sideways, where nodes pack more closely. */
const WIDEST_DOWNWARDS = 9;
const ZOOM_STEP = 1.4;
/** How near a click must be to a dot, in pixels. */
const REACH = 14;

let viewsMade = 0;

export class TreeView {
  root = new TreeNode(null, null, "");
  selected = this.root;
  /** @type {TreeNode[]} The nodes that are shown, ply by ply. */
  nodes = [];
  metrics = new Metrics(false);
  /** For what floats over the top of the tree. */
  overlay = html("div", { class: "overlay" });
  /** @type {Map<TreeNode, { element: SVGGElement, signature: string }>} */
  #drawn = new Map();
  #paths = svg("g");
  #boxes = svg("g");
  #selectedId = `selected-${++viewsMade}`;
  #isPaintDue = false;
  /** Whether the user has moved the camera since the tree was framed. */
  #isSteered = false;
  #listeners;
  #surface;
  #camera;

  /**
   * @param {string} name
   * @param {Listeners} listeners
   */
  constructor(name, listeners) {
    this.#listeners = listeners;
    const attributes = { class: "surface", tabindex: 0, role: "tree", "aria-label": name };
    this.#surface = html("div", attributes, svg("svg", { role: "group" }, this.#paths, this.#boxes));
    this.#surface.setAttribute("aria-activedescendant", this.#selectedId);
    this.#surface.addEventListener("click", (event) => this.#click(event));
    this.#surface.addEventListener("keydown", (event) => this.#press(event));
    this.#camera = new Camera(this.#surface, this.overlay, () => this.#paintSoon());
    for (const name of ["wheel", "gotpointercapture"]) {
      this.#surface.addEventListener(name, () => (this.#isSteered = true), { passive: true });
    }
    new ResizeObserver(() => (this.#isSteered ? this.#paintSoon() : this.frame())).observe(this.#surface);

    const tools = html(
      "div",
      { class: "tools" },
      iconButton("Zoom in", "M5 12h14M12 5v14", () => this.#zoom(ZOOM_STEP)),
      iconButton("Zoom out", "M5 12h14", () => this.#zoom(1 / ZOOM_STEP)),
      iconButton("Fit the whole tree", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", () => this.#fit()),
      iconButton("Turn the tree", "M5 15a8 8 0 1 1 4 4M5 9v6h6", () => this.#turn()),
    );
    this.element = html("div", { class: "tree" }, this.#surface, this.overlay, tools);
  }

  /**
   * Shows another tree.
   *
   * @param {TreeNode} root
   * @param {TreeNode} selected
   * @param {string} longestValue Nodes have room for this from the start, so that they need not grow.
   */
  show(root, selected = root, longestValue = "") {
    this.root = root;
    this.selected = selected;
    this.metrics = new Metrics(root.children.length > WIDEST_DOWNWARDS);
    this.metrics.makeRoomFor("", longestValue);
    this.#forgetDrawn();
    this.refresh();
    this.frame();
  }

  /** Lays the tree out again after a change. The selected node stays where it is on the screen. */
  refresh() {
    const anchor = this.#screenPoint(this.selected);
    const width = this.metrics.width;
    this.nodes = layOut(this.root);
    for (const node of this.nodes) this.metrics.makeRoomFor(node.label, node.value);
    if (width !== this.metrics.width) this.#forgetDrawn();
    this.#camera.place(this.metrics.pointOf(this.selected), anchor);
  }

  /** @param {TreeNode} node It is brought into view, with as many of its children as fit. */
  select(node) {
    const isShown = this.nodes.includes(node);
    if (isShown) this.selected = node;
    this.refresh();
    this.selected = node;
    // Each of these matters more than the one before, and so has the later word.
    this.#camera.reveal(this.#boxOf([...node.path(), ...node.shown]));
    this.#camera.reveal(this.#boxOf([node, ...node.shown]));
    this.#camera.reveal(this.#boxOf([node]));
  }

  /** @param {TreeNode} node It is brought into view, though not selected. */
  reveal(node) {
    this.#camera.reveal(this.#boxOf([node]));
    this.#isSteered = true;
  }

  /** @param {number} leastScale A tree that would be smaller is shown only around its selected node. */
  frame(leastScale = LEGIBLE_SCALE) {
    if (this.nodes.length === 0) return;
    const box = this.#boxOf(this.nodes);
    const scales = [0, 1].map((axis) => Math.min(FULL_SCALE, this.#camera.scaleToFit(box, axis)));
    const { depthAxis } = this.metrics;
    this.#camera.scale = Math.max(leastScale, Math.min(...scales));
    this.#camera.floor = [0, 0];
    this.#camera.floor[depthAxis] = Math.min(1, scales[depthAxis]);
    this.#camera.centre(box);
    this.#isSteered = false;
    if (Math.min(...scales) < leastScale) this.select(this.selected);
  }

  #fit() {
    this.frame(0);
    this.#isSteered = true;
  }

  #turn() {
    this.metrics = new Metrics(!this.metrics.isSideways);
    this.#forgetDrawn();
    this.refresh();
    this.frame();
  }

  /** @param {number} factor */
  #zoom(factor) {
    const [width, height] = this.#camera.size;
    const point = this.#screenPoint(this.selected);
    const isInView = point[0] > 0 && point[0] < width && point[1] > 0 && point[1] < height;
    this.#camera.zoom(factor, isInView ? point : [width / 2, height / 2]);
    this.#isSteered = true;
  }

  /** @param {TreeNode} node */
  #screenPoint(node) {
    return this.#camera.toScreen(this.metrics.pointOf(node));
  }

  /**
   * @param {TreeNode[]} nodes
   * @returns {Box} With room for their captions.
   */
  #boxOf(nodes) {
    /** @type {Box} */
    const box = { low: [Infinity, Infinity], high: [-Infinity, -Infinity] };
    const { width, height, isSideways } = this.metrics;
    for (const node of nodes) {
      const [x, y] = this.metrics.pointOf(node);
      box.low = [Math.min(box.low[0], x - width / 2 - 8), Math.min(box.low[1], y - height)];
      box.high = [
        Math.max(box.high[0], x + width / 2 + (isSideways ? 70 : 8)),
        Math.max(box.high[1], y + height + 6),
      ];
    }
    return box;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.#camera.hasDragged) return;
    const point = this.#camera.pointOf(event);
    const hit = [...this.#drawn].find(([, { element }]) => event.composedPath().includes(element));
    const node = hit?.[0] ?? (this.#camera.scale < DOTS_SCALE ? this.#nearest(point) : null);
    if (node) this.#listeners.onActivate(node);
  }

  /** @param {Point} point */
  #nearest(point) {
    let nearest = null;
    let least = REACH;
    for (const node of this.nodes) {
      const gap = distance(point, this.#screenPoint(node));
      if (gap < least) [nearest, least] = [node, gap];
    }
    return nearest;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = stepByKey(event.key, this.selected, this.nodes, this.metrics.isSideways);
    if (step instanceof TreeNode) this.#listeners.onSelect(step);
    else if (event.key === "Enter" || event.key === " ") this.#listeners.onActivate(this.selected);
    else if (step === "open") this.#listeners.onOpen?.(this.selected);
    else if (event.key === "+" || event.key === "=") this.#zoom(ZOOM_STEP);
    else if (event.key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (event.key === "0") this.#fit();
    else return;
    event.preventDefault();
  }

  #forgetDrawn() {
    this.#drawn.clear();
    this.#boxes.replaceChildren();
  }

  #paintSoon() {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    requestAnimationFrame(() => {
      this.#isPaintDue = false;
      this.#paint();
    });
  }

  #paint() {
    const { scale } = this.#camera;
    const [width, height] = this.#camera.size;
    const areDots = scale < DOTS_SCALE;
    const reach = (this.metrics.width + 100) * scale;
    /** @type {(one: number, other: number, end: number) => boolean} */
    const spans = (one, other, end) => Math.max(one, other) > -reach && Math.min(one, other) < end + reach;
    /** @type {(one: Point, other: Point) => boolean} */
    const spansTheView = (one, other) => spans(one[0], other[0], width) && spans(one[1], other[1], height);

    const strokes = new Strokes();
    /** @type {Map<TreeNode, Point>} */
    const boxes = new Map([[this.selected, this.#screenPoint(this.selected)]]);
    /** @type {(node: TreeNode, point: Point) => void} */
    const addNode = (node, point) => {
      if (node === this.selected || !spansTheView(point, point)) return;
      if (areDots) strokes.add(`dot ${classOfNode(node)}`, point, () => `M${point}h0`);
      else boxes.set(node, point);
    };
    addNode(this.root, this.#screenPoint(this.root));
    for (const parent of this.nodes.filter((node) => node.shown.length > 0)) {
      const from = this.#screenPoint(parent);
      for (const node of parent.shown) {
        const point = this.#screenPoint(node);
        if (!spansTheView(from, point)) continue;
        const edge = () => (areDots ? `M${from}L${point}` : this.metrics.edge(from, point, scale));
        strokes.add(`edge ${classOfEdge(node)}`, point, edge);
        addNode(node, point);
      }
    }
    this.#paths.replaceChildren(...strokes.paths());
    this.#paintBoxes(boxes, areDots ? LEGIBLE_SCALE : scale);
    set(this.#surface, { "data-nodes": this.nodes.length });
  }

  /**
   * @param {Map<TreeNode, Point>} boxes
   * @param {number} scale
   */
  #paintBoxes(boxes, scale) {
    for (const [node, { element, signature }] of this.#drawn) {
      if (boxes.has(node) && signature === signatureOf(node, node === this.selected)) continue;
      element.remove();
      this.#drawn.delete(node);
    }
    for (const [node, [x, y]] of boxes) {
      const isSelected = node === this.selected;
      let element = this.#drawn.get(node)?.element;
      if (!element) {
        element = set(drawNode(node, this.metrics, isSelected), { id: isSelected && this.#selectedId });
        this.#drawn.set(node, { element, signature: signatureOf(node, isSelected) });
        this.#boxes.append(element);
      }
      element.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    }
  }
}
