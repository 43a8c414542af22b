// Which nodes are open, as short text for the address. Children go by their places, from 0.
//
//   outline := "-"                                    closed
//            | "*" outline                            open, with every child like that
//            | [ "(" place outline { "," ... } ")" ]  open, with any children that are not unmade

/** @import { TreeNode } from "../viewer/node.js" */

/** @typedef {{ isOpen: boolean, all?: Outline, some?: Map<number, Outline> }} Outline */

/** No deeper outline is read, since it is read by recursion. */
const DEEPEST = 1000;

/**
 * @param {TreeNode} node
 * @param {(node: TreeNode) => boolean} isListed
 * @returns {string}
 */
export function writeOutline(node, isListed) {
  if (node.children.length === 0) return "";
  if (!node.isOpen) return "-";
  const listed = node.children.flatMap((child, place) =>
    isListed(child)
      ? [{ place, isLeaf: child.children.length === 0, text: writeOutline(child, isListed) }]
      : [],
  );
  if (listed.length === 0) return "";
  // Any outline fits a node that has no children.
  const kinds = new Set(listed.filter(({ isLeaf }) => !isLeaf).map(({ text }) => text));
  if (listed.length === node.children.length && kinds.size <= 1) return `*${[...kinds].join("")}`;
  return `(${listed.map(({ place, text }) => place + text).join(",")})`;
}

/**
 * @param {string} text Whatever cannot be read is left out.
 * @returns {Outline}
 */
export function readOutline(text) {
  const tokens = (text.match(/\d+|[-*()]/g) ?? []).reverse();
  /** @param {string} token */
  const take = (token) => tokens.at(-1) === token && tokens.pop();

  /** @type {(depth: number) => Outline} */
  const read = (depth) => {
    if (depth > DEEPEST || take("-")) return { isOpen: false };
    if (take("*")) return { isOpen: true, all: read(depth + 1) };
    const some = new Map();
    if (take("(")) {
      while (tokens.length > 0 && !take(")")) some.set(Number(tokens.pop()), read(depth + 1));
    }
    return { isOpen: true, some };
  };
  return read(0);
}

/**
 * Opens the nodes of an outline, ply by ply.
 *
 * @param {TreeNode} root
 * @param {Outline} outline
 * @param {(nodes: TreeNode[]) => unknown} prepare Gives nodes their children, if they have none yet.
 */
export async function applyOutline(root, outline, prepare) {
  let ply = new Map([[root, outline]]);
  while (ply.size > 0) {
    await prepare([...ply.keys()]);
    /** @type {typeof ply} */
    const next = new Map();
    for (const [node, { isOpen, all, some }] of ply) {
      node.isOpen = isOpen && node.children.length > 0;
      node.children.forEach((child, place) => {
        const below = all ?? some?.get(place);
        if (below) next.set(child, below);
      });
    }
    ply = next;
  }
}

/** @param {TreeNode} node */
export function writePlace(node) {
  const below = node.path().slice(1);
  return below.map((it) => it.parent?.children.indexOf(it)).join(".");
}

/**
 * @param {TreeNode} root
 * @param {string} text
 * @returns {TreeNode} The node at that place, or the last on the way that exists.
 */
export function readPlace(root, text) {
  let node = root;
  for (const place of text.match(/\d+/g) ?? []) {
    const child = node.children[Number(place)];
    if (!child) break;
    node = child;
  }
  return node;
}
