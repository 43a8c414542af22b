// The six chessmen, each in a square of 100. They are paths, since fonts draw them too unevenly.

import { svg } from "./dom.js";

const BASE = "M26 86h48v-7a5 5 0 0 0-5-5H31a5 5 0 0 0-5 5z";
const PEARLS = [
  [19, 30],
  [35, 20],
  [50, 16],
  [65, 20],
  [81, 30],
];

/** @type {Record<string, [body: string, details: string]>} */
const SHAPES = {
  P: [
    "M50 22a11 11 0 0 0-7.5 19H37v7h6c0 11-3 19-10 26h34c-7-7-10-15-10-26h6v-7h-5.5A11 11 0 0 0 50 22z",
    "",
  ],
  R: ["M29 18h9v7h7.5v-7h9v7H62v-7h9v16l-7 6v26l5 8H31l5-8V40l-7-6z", "M39 40h22M39 66h22"],
  N: [
    "M33 74c0-12 9-17 14-26-4 2-8 3-11 6-2 3-6 4-9 2-4-2-6-5-4-9l12-20c1-3 2-7 2-12l7 6 4-7 4 8c16 3 22 22 19 52z",
    "M39 33v1M57 31c6 7 8 20 7 36",
  ],
  B: [
    "M50 12a5 5 0 0 0-2.5 9.3C38 28 33 37 33 45c0 6 3 10 8 13l-3 6h5c-1 4-4 8-8 10h30c-4-2-7-6-8-10h5l-3-6c5-3 8-7 8-13 0-8-5-17-14.5-23.7A5 5 0 0 0 50 12z",
    "M50 35v14M43 42h14",
  ],
  Q: [
    "M32 74 19 32l15 18 1-28 10 26 5-30 5 30 10-26 1 28 15-18-13 42z" +
      PEARLS.map(([x, y]) => `M${x - 4} ${y}a4 4 0 1 1 8 0a4 4 0 1 1-8 0z`).join(""),
    "M35 65q15-5 30 0",
  ],
  K: [
    "M33 74c-2-10-14-16-14-28 0-12 18-17 27-6V29h-7v-8h7v-8h8v8h7v8h-7v11c9-11 27-6 27 6 0 12-12 18-14 28z",
    "M50 45v16M35 66q15-5 30 0",
  ],
};

/**
 * @param {string} letter
 * @returns {SVGGElement | null} Centred on the origin.
 */
export function chessman(letter) {
  if (!Object.hasOwn(SHAPES, letter)) return null;
  const [body, details] = SHAPES[letter];
  const paths = [svg("path", { d: body + BASE }), svg("path", { class: "details", d: details })];
  return svg("g", { class: "chessman", transform: "translate(-50 -50)" }, ...paths);
}
