// What a change of state makes meaningless. A new game has no moves, and a new search no step.

/** @import { State } from "./address.js" */

const VIEW = ["open", "at", "step", "open2", "at2", "step2", "marks", "checked", "thought"];
const POSITION = ["moves", "solve"];
const GAME = [
  "position",
  "seat",
  "strategy",
  "rival",
  "opponent",
  "depth",
  "nodes",
  "simulations",
  "time",
  "lines",
];

/**
 * @param {State} state
 * @param {State} changes
 * @returns {State}
 */
export function changed(state, changes) {
  /** @param {string} key */
  const isChanged = (key) => key in changes && changes[key] !== state[key];
  /** @param {State} it */
  const kindOf = (it) => (it.graph === undefined ? it.game?.split(":")[0] : ":");

  // Solving the game only colours what is on show.
  const stale = Object.keys(changes).some((key) => key !== "solve") ? [...VIEW] : [];
  if (["game", "graph", "position"].some(isChanged)) stale.push(...POSITION);
  // A tablebase holds only what follows the position where it was built.
  if (isChanged("moves") && !(changes.moves ?? "").startsWith(state.solve ?? "")) stale.push("solve");
  if (isChanged("game")) stale.push("position");
  if (kindOf({ ...state, ...changes }) !== kindOf(state)) stale.push(...GAME);
  const kept = Object.entries(state).filter(([key]) => !stale.includes(key));
  return { ...Object.fromEntries(kept), ...changes };
}
