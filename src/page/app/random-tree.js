// A tree to practise on, in the graph format.

const PLIES = 3;
const GREATEST_PAYOFF = 15;

/** @param {number} count */
const below = (count) => Math.floor(Math.random() * count);

/** @returns {string} Three plies, with two or three moves at each node. */
export function randomTree() {
  const nodes = [{ name: "a", ply: 0 }];
  const lines = [];
  for (const { name, ply } of nodes) {
    const children = [];
    const payoffs = new Set();
    for (let left = 2 + below(2); left > 0; left--) {
      if (ply + 1 < PLIES) {
        const child = String.fromCharCode(97 + nodes.length);
        nodes.push({ name: child, ply: ply + 1 });
        children.push(child);
      } else {
        // A leaf is named by its payoff, so siblings differ.
        const count = payoffs.size;
        while (payoffs.size === count) payoffs.add(1 + below(GREATEST_PAYOFF));
      }
    }
    lines.push(`${name} ${ply % 2 === 0 ? "max" : "min"}: ${[...children, ...payoffs].join(" ")}`);
  }
  return lines.join("\n");
}
