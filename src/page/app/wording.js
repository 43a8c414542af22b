// What several modes say in their legends.

/** @import { Description } from "../protocol.js" */

/** @param {Description} description */
export function scoresRemark({ seats, seat, fixed_viewer }) {
  if (seats.length === 1) return "";
  if (seats.length > 2) return `Payoffs are for ${seats.join(", ")}.`;
  return `Scores are for ${seats[fixed_viewer ?? seat]}, who moves at ▲.`;
}

/**
 * @param {Description} description
 * @returns {string[]} The legend's names for a move's true value, if that is known.
 */
export function truthNames({ solved }) {
  return solved === null ? [] : ["win", "draw", "loss"];
}
