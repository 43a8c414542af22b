// The page's state, which lives in its address, so that a link or a reload gives the same view.

/** @typedef {Record<string, string | undefined>} State */

/** A browser allows only so many changes of address a second. */
const QUIET_TIME = 150;

let timer = 0;

/** @returns {State} */
export function readAddress() {
  clearTimeout(timer);
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {State} state */
function addressOf(state) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(state)) {
    if (value !== undefined) query.set(key, value);
  }
  // These are safe in a fragment, and easier to read as they are.
  return `#${String(query).replace(/%(28|29|2C|2F|3A|3D)/g, decodeURIComponent)}`;
}

/**
 * Makes a state that the Back button returns from.
 *
 * @param {State} old
 * @param {State} state
 */
export function pushAddress(old, state) {
  clearTimeout(timer);
  history.replaceState(null, "", addressOf(old));
  history.pushState(null, "", addressOf(state));
}

/** @param {State} state */
export function replaceAddress(state) {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", addressOf(state)), QUIET_TIME);
}
