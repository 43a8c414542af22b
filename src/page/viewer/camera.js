// Pan and zoom, by mouse, wheel and touch.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{ low: Point, high: Point }} Box */

const CLOSEST = 2;
const FARTHEST = 0.0002;
/** How far a pointer moves, in pixels, before a click becomes a drag. */
const SLOP = 5;
const MARGIN = 12;
const AXES = [0, 1];

export class Camera {
  scale = 1;
  /** @type {Point} The least scale of each axis. A wide tree keeps its depth when seen whole. */
  floor = [0, 0];
  /** @type {Point} Where the origin is on the screen. */
  offset = [0, 0];
  /** Whether the last press turned into a drag. */
  hasDragged = false;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #element;
  #overlay;
  #onMove;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} overlay What floats over its top, and is to be kept clear.
   * @param {() => void} onMove
   */
  constructor(element, overlay, onMove) {
    this.#overlay = overlay;
    this.#element = element;
    this.#onMove = onMove;
    element.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
    element.addEventListener("pointerdown", (event) => {
      this.hasDragged = false;
      this.#pointers.set(event.pointerId, this.pointOf(event));
    });
    element.addEventListener("pointermove", (event) => this.#drag(event));
    for (const name of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      element.addEventListener(name, (event) => this.#pointers.delete(event.pointerId));
    }
  }

  /** @returns {Point} */
  get size() {
    return [this.#element.clientWidth, this.#element.clientHeight];
  }

  /** @returns {Point} The margin before each axis. */
  get #leading() {
    return [MARGIN, MARGIN + this.#overlay.offsetHeight];
  }

  /** @param {number} axis */
  scaleOf(axis) {
    return Math.max(this.scale, this.floor[axis]);
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([x, y]) {
    return [x * this.scaleOf(0) + this.offset[0], y * this.scaleOf(1) + this.offset[1]];
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf(event) {
    const { left, top } = this.#element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /**
   * @param {Point} point
   * @param {Point} screen Where that point is to be.
   */
  place(point, screen) {
    for (const axis of AXES) this.offset[axis] = screen[axis] - point[axis] * this.scaleOf(axis);
    this.#onMove();
  }

  /**
   * @param {number} factor
   * @param {Point} about The point of the screen that stays still.
   */
  zoom(factor, about) {
    const [x, y] = AXES.map((axis) => (about[axis] - this.offset[axis]) / this.scaleOf(axis));
    this.scale = Math.min(CLOSEST, Math.max(FARTHEST, this.scale * factor));
    this.place([x, y], about);
  }

  /**
   * @param {Box} box
   * @param {number} axis
   */
  scaleToFit({ low, high }, axis) {
    return Math.max(FARTHEST, (this.size[axis] - this.#leading[axis] - MARGIN) / (high[axis] - low[axis]));
  }

  /** @param {Box} box */
  centre({ low, high }) {
    const [width, height] = this.size;
    this.place(
      [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2],
      [width / 2, (height + this.#leading[1] - MARGIN) / 2],
    );
  }

  /** @param {Box} box It is brought into view by the shortest pan. If too large, it fills the view. */
  reveal({ low, high }) {
    const size = this.size;
    for (const axis of AXES) {
      const toLow = this.#leading[axis] - this.toScreen(low)[axis];
      const toHigh = size[axis] - MARGIN - this.toScreen(high)[axis];
      this.offset[axis] += Math.min(Math.max(toLow, toHigh), Math.max(Math.min(toLow, toHigh), 0));
    }
    this.#onMove();
  }

  /** @param {WheelEvent} event */
  #turnWheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    this.offset[0] -= event.deltaX * pixels;
    // A pinch on a touchpad comes as small turns with the control key.
    const rate = event.ctrlKey ? 0.01 : 0.002;
    this.zoom(Math.exp(-event.deltaY * pixels * rate), this.pointOf(event));
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    const to = this.pointOf(event);
    if (!from || (!this.hasDragged && distance(from, to) < SLOP)) return;
    this.hasDragged = true;
    this.#element.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, to);

    const other = [...this.#pointers.values()].find((point) => point !== to);
    if (other) return this.zoom(distance(to, other) / Math.max(1, distance(from, other)), other);
    for (const axis of AXES) this.offset[axis] += to[axis] - from[axis];
    this.#onMove();
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
