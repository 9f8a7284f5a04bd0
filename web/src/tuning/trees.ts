/** Lays a SciPy linkage out as a tree whose leaves lie in a column. */

import { mean } from "d3-array";
import type { Dendrograms } from "#answers";

export interface Node {
  leaves: number[];
  /** From 0 at the leaves to 1 at the root. */
  height: number;
  children: Node[];
  /** Its place down the column, in rows. */
  row: number;
}

/** Of two branches, the one whose leaves have the lower mean `rank` comes first. */
function treeOf(linkage: Dendrograms["in_data"], rank: (leaf: number) => number): Node {
  const count = linkage.length / 4 + 1;
  const top = linkage.at(-2) || 1;
  const nodes = Array.from(
    { length: count },
    (_, leaf): Node => ({ leaves: [leaf], height: 0, children: [], row: 0 }),
  );
  const place = (node: Node) => mean(node.leaves, rank) as number;
  for (let at = 0; at < linkage.length; at += 4) {
    const children = [nodes[linkage[at]], nodes[linkage[at + 1]]].sort(
      (a, b) => place(a) - place(b),
    );
    nodes.push({
      leaves: children.flatMap(({ leaves }) => leaves),
      height: linkage[at + 2] / top,
      children,
      row: 0,
    });
  }
  const root = nodes[nodes.length - 1];
  for (const node of nodes) {
    node.row = mean(node.children, ({ row }) => row) ?? root.leaves.indexOf(node.leaves[0]);
  }
  return root;
}

export const descendants = (node: Node): Node[] => [node, ...node.children.flatMap(descendants)];

/** Both trees, turned at their joins so that few of the lines between their leaves cross. */
export function facing(
  inData: Dendrograms["in_data"],
  onMap: Dendrograms["in_data"],
): [Node, Node] {
  const following = (other: Node) => (leaf: number) => other.leaves.indexOf(leaf);
  let left = treeOf(inData, (leaf) => leaf);
  left = treeOf(inData, following(treeOf(onMap, following(left))));
  return [left, treeOf(onMap, following(left))];
}
