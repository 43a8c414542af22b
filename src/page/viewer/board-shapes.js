// The geometry and the furniture of each style of board. A cell is 100 across.

import { chessman } from "./chessmen.js";
import { svg } from "./dom.js";

/** @import { Board } from "../protocol.js" */
/** @import { Point } from "./camera.js" */

/** @typedef {object} Shape
 * @property {[number, number, number, number]} viewBox
 * @property {(cell: number) => Point} centre
 * @property {(cell: number) => SVGElement} area A cell's outline, centred on the origin.
 * @property {SVGElement[]} furniture
 * @property {(owner: number | null, text: string, cell: number) => SVGElement} piece
 */

const HEXAGON = "M0-57.7 50-28.9v57.8L0 57.7-50 28.9v-57.8z";
const HEXAGON_ROW = 86.6;
/** The most seeds that a pit shows. */
const MOST_SEEDS = 24;

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
/** @param {number} index */
const letter = (index) => String.fromCharCode(97 + index);
/** @param {number} index */
const number = (index) => String(index + 1);
const square = () => svg("rect", { x: -50, y: -50, width: 100, height: 100 });

/**
 * @param {Point} point
 * @param {string} name
 * @param {SVGElement[]} children
 */
export function at(point, name, ...children) {
  return svg("g", { class: name, transform: `translate(${point})` }, ...children);
}

/**
 * @param {Point} point
 * @param {string} text
 * @param {number} size
 */
function coordinate([x, y], text, size) {
  return svg("text", { class: "coordinate", x, y, "font-size": size }, text);
}

/**
 * @param {number} radius
 * @param {string} text
 */
function stone(radius, text) {
  const shine = svg("circle", { class: "shine", r: radius * 0.7 });
  const caption = text ? [svg("text", { "font-size": radius }, text)] : [];
  return svg("g", {}, svg("circle", { class: "stone", r: radius }), shine, ...caption);
}

/**
 * A plain grid, which most styles start from.
 *
 * @param {Board} board
 * @param {object} options
 * @param {boolean} [options.isUpwards] Whether the first row is at the bottom.
 * @param {boolean} [options.isMirrored] Whether the first column is at the right.
 * @param {(index: number) => string} [options.columnName]
 * @param {(index: number) => string} [options.rowName]
 * @returns {Shape}
 */
function grid({ rows, columns }, { isUpwards, isMirrored, columnName, rowName }) {
  /** @type {Shape["centre"]} */
  const centre = (cell) => {
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    return [100 * (isMirrored ? columns - 1 - column : column), 100 * (isUpwards ? rows - 1 - row : row)];
  };
  const size = 4 * Math.max(rows, columns, 3);
  const [width, height] = [100 * columns, 100 * rows];
  const [left, below] = [rowName ? 1.5 * size : 0, columnName ? 1.5 * size : 0];
  /** @type {SVGElement[]} */
  const furniture = [svg("rect", { class: "cloth", x: -50, y: -50, width, height, rx: size / 3 })];
  for (const column of columnName ? upTo(columns) : []) {
    furniture.push(
      coordinate([centre(column)[0], height - 50 + below * 0.6], columnName?.(column) ?? "", size),
    );
  }
  for (const row of rowName ? upTo(rows) : []) {
    furniture.push(coordinate([-50 - left * 0.6, centre(row * columns)[1]], rowName?.(row) ?? "", size));
  }
  const viewBox = /** @type {Shape["viewBox"]} */ ([-50 - left, -50, width + left, height + below]);
  return { viewBox, centre, area: square, furniture, piece: (_, text) => stone(40, text) };
}

/**
 * @param {Board} board
 * @param {number} offset 50 for the lines between cells, and 0 for those through their centres.
 */
function ruling({ rows, columns }, offset) {
  const inner = offset > 0 ? 1 : 0;
  const across = upTo(rows - inner).map((row) => `M-50 ${100 * row + offset}h${100 * columns}`);
  const down = upTo(columns - inner).map((column) => `M${100 * column + offset} -50v${100 * rows}`);
  return svg("path", { class: "ruling", d: [...across, ...down].join("") });
}

/** @type {Record<Board["style"], (board: Board, isFlipped: boolean) => Shape>} */
export const SHAPES = {
  chequered(board, isFlipped) {
    const shape = grid(board, {
      isUpwards: !isFlipped,
      isMirrored: isFlipped,
      columnName: letter,
      rowName: number,
    });
    for (const cell of upTo(board.rows * board.columns)) {
      const isDark = (Math.floor(cell / board.columns) + (cell % board.columns)) % 2 === 0;
      shape.furniture.push(at(shape.centre(cell), isDark ? "dark" : "light", square()));
    }
    return { ...shape, piece: (_, text) => chessman(text) ?? stone(36, text) };
  },

  discs(board) {
    const shape = grid(board, { columnName: letter, rowName: number });
    return { ...shape, furniture: [...shape.furniture, ruling(board, 50)] };
  },

  marks(board) {
    const shape = SHAPES.discs(board, false);
    const cross = () => svg("path", { class: "mark", d: "M-24-24 24 24M24-24-24 24" });
    return { ...shape, piece: (owner) => (owner === 0 ? cross() : svg("circle", { class: "mark", r: 27 })) };
  },

  columns(board) {
    const shape = grid(board, { isUpwards: true, columnName: number });
    const holes = upTo(board.rows * board.columns).map((cell) =>
      at(shape.centre(cell), "hole", svg("circle", { r: 40 })),
    );
    return { ...shape, furniture: [...shape.furniture, ...holes] };
  },

  hexagons({ rows, columns }) {
    /** @type {(row: number, column: number) => Point} */
    const place = (row, column) => [100 * column + 50 * row, HEXAGON_ROW * row];
    /** @type {Shape["centre"]} */
    const centre = (cell) => place(Math.floor(cell / columns), cell % columns);
    const area = () => svg("path", { d: HEXAGON });
    const [near, bottom, right] = [-0.85, rows - 0.15, columns - 0.15];
    const corners = [place(near, near), place(near, right), place(bottom, right), place(bottom, near)];
    const middle = place((rows - 1) / 2, (columns - 1) / 2);
    const sides = corners.map((corner, side) => {
      const outline = `M${middle}L${corner}L${corners[(side + 1) % 4]}z`;
      return svg("path", { class: `side ${side % 2 === 0 ? "red" : "blue"}`, d: outline });
    });
    const size = 5 * Math.max(columns, 4);
    const away = near - size / 110;
    const furniture = [
      ...sides,
      ...upTo(rows * columns).map((cell) => at(centre(cell), "hexagon", area())),
      ...upTo(columns).map((column) => coordinate(place(away, column), letter(column), size)),
      ...upTo(rows).map((row) => coordinate(place(row, away - 0.15), number(row), size)),
    ];
    const [left, top] = [corners[0][0] - size, corners[0][1] - 1.5 * size];
    const viewBox = /** @type {Shape["viewBox"]} */ ([left, top, corners[2][0] - left, corners[2][1] - top]);
    return { viewBox, centre, area, furniture, piece: (_, text) => stone(38, text) };
  },

  pits({ columns }) {
    const pits = columns - 1;
    /** @param {number} cell */
    const isStore = (cell) => cell % columns === pits;
    /** @type {Shape["centre"]} */
    const centre = (cell) => {
      const isNear = cell < columns;
      const x = 100 * (isNear ? cell + 1 : pits - (cell - columns));
      return [x, isStore(cell) ? 75 : 150 * Number(isNear)];
    };
    /** @type {Shape["area"]} */
    const area = (cell) => {
      const height = isStore(cell) ? 250 : 126;
      return svg("rect", { x: -44, y: -height / 2, width: 88, height, rx: 44 });
    };
    const cloth = svg("rect", {
      class: "cloth",
      x: -65,
      y: -85,
      width: 100 * columns + 130,
      height: 320,
      rx: 55,
    });
    const furniture = [cloth, ...upTo(2 * columns).map((cell) => at(centre(cell), "pit", area(cell)))];
    for (const pit of upTo(pits)) {
      furniture.push(coordinate([centre(pit)[0], 258], number(pit), 30));
      furniture.push(coordinate([centre(columns + pit)[0], -106], number(pit), 30));
    }
    return {
      viewBox: [-65, -125, 100 * columns + 130, 402],
      centre,
      area,
      furniture,
      piece: (_, text) => seeds(text),
    };
  },

  heaps(board) {
    const stick = () => svg("rect", { class: "stick", x: -9, y: -38, width: 18, height: 76, rx: 9 });
    return { ...grid(board, { rowName: letter }), piece: stick };
  },

  tiles(board) {
    const tile = () => svg("rect", { class: "tile", x: -45, y: -45, width: 90, height: 90, rx: 10 });
    return {
      ...grid(board, {}),
      piece: (_, text) => svg("g", {}, tile(), svg("text", { "font-size": 38 }, text)),
    };
  },

  points(board) {
    const shape = grid(board, { columnName: letter, rowName: number });
    return {
      ...shape,
      furniture: [...shape.furniture, ruling(board, 0)],
      piece: (_, text) => stone(22, text),
    };
  },
};

/** @param {string} count They lie as a sunflower's do, above their number. */
function seeds(count) {
  const shown = Math.min(Number(count), MOST_SEEDS);
  const spacing = Math.min(10, 30 / Math.sqrt(shown));
  /** @param {number} index */
  const seed = (index) => {
    const [radius, angle] = [spacing * Math.sqrt(index + 0.4), 2.4 * index];
    return svg("circle", {
      class: "seed",
      cx: radius * Math.cos(angle),
      cy: radius * Math.sin(angle) - 17,
      r: 7.5,
    });
  };
  return svg("g", {}, ...upTo(shown).map(seed), svg("text", { y: 38, "font-size": 32 }, count));
}
