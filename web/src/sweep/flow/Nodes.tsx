/** The groups on one axis, and their names where there is room. */
import { sum } from "d3-array";
import { useMemo } from "preact/hooks";
import { clipped, count } from "../../core/format";
import { textWidth } from "../../ui/font";
import { type Trace, trace } from "../flows";
import { caption, shortId } from "../terms";
import type { Column, Node } from "./columns";
import type { Scene } from "./scene";
import { ViolinColumn } from "./Violins";

const LINE = 11;
const NAME_ROOM = 70;
const LEAST_ROOM = 56;

interface Props {
  scene: Scene;
  column: Column;
}

export function AxisNodes({ scene, at, x }: { scene: Scene; at: number; x: number }) {
  const column = scene.columns.value.byIteration.get(at) as Column;
  const Nodes = scene.sweep.mode.value === "violins" ? ViolinColumn : Marks;
  // The same element is not drawn again, so an axis that only moves costs nothing.
  const nodes = useMemo(() => <Nodes scene={scene} column={column} />, [scene, column, Nodes]);
  return <g transform={`translate(${x},0)`}>{nodes}</g>;
}

function Marks({ scene, column }: Props) {
  const { sweep } = scene;
  const [width, colourOf, traced] = [scene.nodeWidth.value, scene.colourOf.value, trace(sweep)];
  const archetypes = sweep.mode.value === "dots" ? sweep.level.value?.labels : undefined;
  return column.nodes.map((node) => {
    const { y, height, groups } = node;
    const [fill, label] = [colourOf(node), node.folded ? "folded" : groups[0].id];
    const share = traced ? sum(groups, (group) => traced.inGroup.get(group)) / node.size : 1;
    if (!width) {
      const hollow = node.folded || (archetypes?.[groups[0].pooled] ?? 0) < 0;
      return (
        <circle
          class="node"
          aria-label={label}
          cy={y + height / 2}
          r={height / 2}
          fill={fill}
          fill-opacity={hollow ? 0.12 : 0.85}
          stroke={fill}
          opacity={share ? undefined : 0.2}
        />
      );
    }
    const box = { x: -width / 2, y, width, fill };
    return (
      <>
        <rect
          class="node"
          aria-label={label}
          {...box}
          height={height}
          opacity={traced ? 0.3 : undefined}
        />
        {traced && share > 0 && <rect {...box} height={Math.max(1, height * share)} />}
      </>
    );
  });
}

/** The nodes whose lines of text do not overlap: those with most traced rows, then the largest. */
function labelled(nodes: Node[], traced?: Trace): Node[] {
  const middle = (node: Node) => node.y + node.height / 2;
  const followed = (node: Node) => sum(node.groups, (group) => traced?.inGroup.get(group));
  const kept: Node[] = [];
  for (const node of nodes.toSorted((a, b) => followed(b) - followed(a) || b.size - a.size)) {
    if (kept.every((other) => Math.abs(middle(other) - middle(node)) >= LINE)) kept.push(node);
  }
  return kept;
}

/** As many whole terms as fit, or else the start of the first. */
function fitted(name: string, room: number): string {
  const terms = name.split(", ");
  while (terms.length > 1 && textWidth(terms.join(", ")) > room) terms.pop();
  if (textWidth(terms.join(", ")) <= room) return terms.join(", ");
  return room < 28 ? "" : clipped(terms[0], Math.floor(room / 6));
}

export function NodeLabels({ scene }: { scene: Scene }) {
  const { sweep } = scene;
  const reach = (scene.nodeWidth.value / 2 || 10) + 5;
  const { step, axes } = scene.placing.value;
  if (step - 2 * reach < LEAST_ROOM) return null;
  return scene.shown.value.map(({ at, x }, index, all) => {
    const outer = index === 0 || index === all.length - 1;
    const side = index === 0 && all.length > 1 ? -1 : 1;
    const beyond = axes[axes.findIndex((axis) => axis.at === at) + side]?.x;
    const edge = side * ((beyond ?? (side < 0 ? 22 : scene.width)) - x) - reach - 4;
    const room = outer ? edge : step - 2 * reach;
    const nodes = scene.columns.value.byIteration.get(at)?.nodes ?? [];
    const written = labelled(nodes, trace(sweep)).map((node) => {
      const [group] = node.groups;
      const id = node.folded ? `${node.groups.length} more` : shortId(sweep, group);
      return {
        node,
        id,
        rows: `(${count(node.size)})`,
        name: node.folded ? "" : caption(sweep, group, 3),
      };
    });
    // Names come before counts, and an axis shows all of its counts or none.
    const spare = room - (written.some(({ name }) => name) ? NAME_ROOM : 0);
    const counts = written.every(({ id, rows }) => textWidth(`${id} ${rows}`) <= spare);
    return written.map(({ node, id, rows, name: whole }) => {
      const size = counts ? rows : "";
      const name = fitted(whole, room - textWidth(`${id}  ${size}`));
      return (
        <text
          class="halo node-label"
          x={x + side * reach}
          y={node.y + node.height / 2 + 3.8}
          text-anchor={side < 0 ? "end" : "start"}
        >
          {`${id} ${name}`.trim()} <tspan dx={2}>{size}</tspan>
        </text>
      );
    });
  });
}
