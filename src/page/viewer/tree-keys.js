// Walking the tree by the arrow keys.

/** @import { TreeNode } from "./node.js" */

const DOWNWARDS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const SIDEWAYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/**
 * @param {string} key
 * @param {TreeNode} node
 * @param {TreeNode[]} nodes All that are shown, ply by ply.
 * @param {boolean} isSideways
 * @returns {TreeNode | "open" | null} The node to go to, or that this one is to be opened first.
 */
export function stepByKey(key, node, nodes, isSideways) {
  const [toParent, toChild, toPrevious, toNext] = isSideways ? SIDEWAYS : DOWNWARDS;
  /** @param {number} way */
  const neighbour = (way) => {
    const other = nodes[nodes.indexOf(node) + way];
    return other?.ply === node.ply ? other : node;
  };
  switch (key) {
    case "Home":
      return nodes[0];
    case toParent:
      return node.parent ?? node;
    case toChild:
      return node.shown.find((child) => child.isBest) ?? node.shown[0] ?? "open";
    case toPrevious:
      return neighbour(-1);
    case toNext:
      return neighbour(1);
    default:
      return null;
  }
}
