// A tidy layout (Reingold and Tilford 1981). Subtrees are packed as closely as their contours allow,
// and each parent is centred over its children.

/** @import { TreeNode } from "./node.js" */

/** @typedef {{ first: number[], last: number[] }} Contour A subtree's ends at each ply, from its root. */

/** The extra room between cousins, in nodes. */
const GAP = 0.3;
/** @type {Contour} */
const LEAF = { first: [0], last: [0] };

/**
 * Gives each node that is shown its place.
 *
 * @param {TreeNode} root
 * @returns {TreeNode[]} Those nodes, ply by ply.
 */
export function layOut(root) {
  const nodes = root.descendants();
  /** @type {Map<TreeNode, Contour>} */
  const contours = new Map();
  for (const node of nodes.toReversed()) {
    if (node.shown.length > 0) contours.set(node, pack(node.shown, contours));
  }
  for (const node of nodes) node.across = node.parent && node !== root ? node.across + node.parent.across : 0;
  return nodes;
}

/**
 * Places children relative to their parent.
 *
 * @param {TreeNode[]} children
 * @param {Map<TreeNode, Contour>} contours
 * @returns {Contour} The parent's.
 */
function pack(children, contours) {
  /** @type {Contour} */
  const packed = { first: [], last: [] };
  for (const child of children) {
    const { first, last } = child.shown.length > 0 ? (contours.get(child) ?? LEAF) : LEAF;
    let shift = 0;
    for (let ply = 0; ply < Math.min(first.length, packed.last.length); ply++) {
      shift = Math.max(shift, packed.last[ply] - first[ply] + 1 + (ply > 0 ? GAP : 0));
    }
    child.across = shift;
    for (let ply = 0; ply < first.length; ply++) {
      packed.first[ply] ??= first[ply] + shift;
      packed.last[ply] = last[ply] + shift;
    }
  }

  const middle = packed.last[0] / 2;
  for (const child of children) child.across -= middle;
  /** @param {number[]} ends */
  const fromParent = (ends) => [0, ...ends.map((end) => end - middle)];
  return { first: fromParent(packed.first), last: fromParent(packed.last) };
}
