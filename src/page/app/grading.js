// Checking a student's marks against what alpha-beta did.

import { showMany } from "../viewer/dom.js";

/** @import { TreeNode } from "../viewer/node.js" */
/** @import { Replay } from "./replay.js" */

/**
 * Colours the marks, and gives each visited node its score. A mark on a branch stands for all below
 * it, and marks on all of a node's children stand for the node.
 *
 * @param {TreeNode} root
 * @param {Replay} replay
 * @returns {{ pruned: number, faults: string[] }} How many branches were pruned, and each mistake.
 */
export function grade(root, replay) {
  replay.seek(replay.steps.length - 1);
  /** @param {TreeNode} visited */
  const reasonAt = (visited) =>
    replay.steps.findLast((step) => replay.nodes[step.node] === visited && step.kind === "cutoff")?.text;
  let pruned = 0;
  const faults = [];

  const twins = new Map([[root, replay.root]]);
  for (const [node, twin] of twins) {
    node.value = twin.value;
    node.mark = node.isCrossed ? "wrong" : "";
    if (node.isCrossed)
      faults.push(`${nameOf(node)} is visited: nothing has cut off ${node.parent?.label} by then.`);
    let missed = 0;
    for (const child of node.shown) {
      const visited = twin.children.find(({ text, state }) => text === child.text && state !== "unmade");
      if (visited) {
        twins.set(child, visited);
        continue;
      }
      pruned++;
      for (const below of child.descendants()) below.mark = below.isCrossed ? "right" : "unmade";
      child.mark = isMarked(child) ? "right" : "missed";
      if (!isMarked(child)) missed++;
    }
    const branches = showMany(missed, "pruned branch", "pruned branches");
    if (missed > 0) faults.push(`You missed ${branches} below ${nameOf(node)}. ${reasonAt(twin) ?? ""}`);
  }
  return { pruned, faults };
}

/**
 * @param {TreeNode} node
 * @returns {boolean}
 */
function isMarked({ isCrossed, shown }) {
  return isCrossed || (shown.length > 0 && shown.every(isMarked));
}

/** @param {TreeNode} node */
function nameOf(node) {
  return node.labels().join(" → ") || node.label;
}
