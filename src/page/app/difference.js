// Marking what only one of two searches visited.

/** @import { TreeNode } from "../viewer/node.js" */
/** @import { Replay } from "./replay.js" */

/**
 * Marks each node of `own` by whether `other` visited it too, at any step.
 *
 * @param {Replay} own
 * @param {Replay} other
 * @param {string} mark For a node that only `own` visited.
 * @returns {{ both: number, alone: number }}
 */
export function markDifference(own, other, mark) {
  const counts = { both: 0, alone: 0 };
  /** @type {Map<TreeNode | null, { twin?: TreeNode, isUnsure: boolean }>} */
  const found = new Map();
  for (const node of own.nodes) {
    const above = found.get(node.parent);
    const twins = above ? (above.twin?.children ?? []) : [other.root];
    const twin = twins.find(({ text, state }) => text === node.text && state !== "unmade");
    // The other search may have been there in a part that is folded.
    const isUnsure = Boolean(above?.isUnsure) || (twin !== undefined && other.folded.has(twin));
    found.set(node, { twin, isUnsure });
    node.mark = twin ? "both" : isUnsure ? "" : mark;
    if (node.mark) counts[twin ? "both" : "alone"]++;
  }
  countBelow(own, mark);
  return counts;
}

/**
 * Has each folded node say how many below it are marked.
 *
 * @param {Replay} replay
 * @param {string} mark
 */
function countBelow({ nodes }, mark) {
  /** @type {Map<TreeNode | null, number>} */
  const below = new Map();
  for (const node of nodes.toReversed()) {
    const count = below.get(node) ?? 0;
    below.set(node.parent, (below.get(node.parent) ?? 0) + count + Number(node.mark === mark));
    if (count > 0) Object.assign(node, { below: count, belowMark: mark });
  }
}
