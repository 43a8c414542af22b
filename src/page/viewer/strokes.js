// Many small shapes, gathered into one path for each class.

import { svg } from "./dom.js";

/** @import { Point } from "./camera.js" */

/** Shapes that are nearer than this many pixels could not be told apart. */
const GRAIN = 2;

export class Strokes {
  /** @type {Map<string, { outline: string, last: Point }>} */
  #byClass = new Map();

  /**
   * @param {string} name
   * @param {Point} point The shape is left out if the last of its class was here too.
   * @param {() => string} outline
   */
  add(name, point, outline) {
    const path = this.#byClass.get(name);
    if (!path) {
      this.#byClass.set(name, { outline: outline(), last: point });
    } else if (Math.abs(point[0] - path.last[0]) + Math.abs(point[1] - path.last[1]) >= GRAIN) {
      path.outline += outline();
      path.last = point;
    }
  }

  /** @returns {SVGPathElement[]} The plain edges first, so that the rest are drawn over them. */
  paths() {
    /** @param {string} name */
    const height = (name) =>
      ["edge unmade", "edge made", "edge", "dot"].findIndex((it) => name.startsWith(it));
    const sorted = [...this.#byClass].sort(([one], [other]) => height(one) - height(other));
    return sorted.map(([name, { outline }]) => svg("path", { class: name, d: outline }));
  }
}
