/** An axis for each iteration, its groups, and bands for the rows that pass between them. */
import { batch, type Signal, useSignal } from "@preact/signals";
import { least } from "d3-array";
import { useMemo } from "preact/hooks";
import { counted } from "../../core/format";
import { Canvas, Chart, pointer, type Size } from "../../ui/Chart";
import { hideTip, showTip } from "../../ui/floating";
import { textWidth } from "../../ui/font";
import { axisMenu, flowMenu, groupMenu } from "../menus";
import type { Sweep } from "../model";
import { SettingLabels } from "../SettingLabels";
import { FlowTip, GroupTip } from "../tips";
import { type Band, bandAt, bandElements, paintBands } from "./bands";
import type { Node } from "./columns";
import { Highlights } from "./Highlights";
import { AxisNodes, NodeLabels } from "./Nodes";
import { nodeAt, type Scene, sceneOf } from "./scene";
import { ViolinTip } from "./Violins";

const LINES_APART = 9;
const AXIS_TITLES = {
  bars: "Groups, similar ones together · height = rows",
  dots: "Groups, placed by similarity",
  violins: "Groups, similar ones together",
};

export function FlowChart({ sweep }: { sweep: Sweep }) {
  return <Chart label="Flows of rows">{(size) => <Plot sweep={sweep} {...size} />}</Chart>;
}

function Plot({ sweep, width, height }: Size & { sweep: Sweep }) {
  const scene = useMemo(() => sceneOf(sweep, width, height), [sweep, width, height]);
  const hovered = useSignal<Band | undefined>(undefined);
  const bands = useMemo(
    () => ({
      draw: (context: CanvasRenderingContext2D) => paintBands(context, scene.strokes.value),
      vectors: () => bandElements(scene.strokes.value),
    }),
    [scene],
  );
  return (
    <>
      <Canvas width={width} height={height} {...bands} />
      <svg
        class="flows"
        width={width}
        height={height}
        role="application"
        aria-label="Groups. Arrow keys move among them, and Enter opens the menu."
        tabindex={0}
        {...pointing(scene, hovered)}
        onKeyDown={(event) => event.target === event.currentTarget && onKey(event, scene)}
      >
        <text
          class="axis-title"
          text-anchor="middle"
          transform={`translate(18,${height / 2 + 10}) rotate(-90)`}
        >
          {textWidth(AXIS_TITLES[sweep.mode.value]) < height - 40
            ? AXIS_TITLES[sweep.mode.value]
            : "Groups"}
        </text>
        <AxisLines scene={scene} />
        <g>
          {scene.shown.value.map(({ at, x }) => (
            <AxisNodes key={at} scene={scene} at={at} x={x} />
          ))}
        </g>
        <NodeLabels scene={scene} />
        <SettingLabels sweep={sweep} axes={scene.placing.value.axes} y={0} above />
      </svg>
      <Highlights scene={scene} band={hovered} />
    </>
  );
}

/** Hidden axes are dashed. Where they crowd, a few stand for all, or they would make a texture. */
function AxisLines({ scene: { sweep, placing, top, bottom } }: { scene: Scene }) {
  let last = -Infinity;
  return placing.value.axes.map(({ at, x }) => {
    const hidden = sweep.hidden.value.has(at);
    if (hidden ? x - last < LINES_APART : sweep.mode.value !== "dots") return null;
    if (hidden) last = x;
    return (
      <line class={hidden ? "hidden-axis" : "gridline"} x1={x} x2={x} y1={top} y2={bottom.value} />
    );
  });
}

function tipFor(sweep: Sweep, node?: Node, band?: Band) {
  const name = (end: Node) =>
    end.folded ? counted(end.groups.length, "small group") : end.groups[0].id;
  if (node?.folded) {
    return `${name(node)}, folded together: ${counted(node.size, "row")}`;
  }
  if (node) {
    return (
      <>
        <GroupTip sweep={sweep} group={node.groups[0]} />
        <ViolinTip sweep={sweep} group={node.groups[0]} />
      </>
    );
  }
  if (band?.flow) return <FlowTip sweep={sweep} flow={band.flow} />;
  return band && `${name(band.from)} → ${name(band.to)}: ${counted(band.count, "row")}`;
}

function pointing(scene: Scene, hovered: Signal<Band | undefined>) {
  const { sweep } = scene;
  const under = (event: MouseEvent) => {
    const [x, y] = pointer(event);
    if (y < scene.top - 2) return {};
    const node = nodeAt(scene, x, y);
    const band = node ? undefined : bandAt(scene.bands.value, x, y);
    const axis = least(scene.shown.value, (each) => Math.abs(each.x - x));
    return { node, band, group: node?.folded ? undefined : node?.groups[0], at: axis?.at };
  };
  const hover = ({ band, group, at }: ReturnType<typeof under>) =>
    batch(() => {
      hovered.value = band;
      sweep.hoveredFlow.value = band?.flow ?? null;
      sweep.hoveredGroup.value = group ?? null;
      sweep.hoveredAt.value = at ?? null;
    });
  return {
    onPointerMove(event: PointerEvent) {
      const found = under(event);
      hover(found);
      const tip = tipFor(sweep, found.node, found.band);
      if (tip) showTip(event, tip);
      else if (found.at !== undefined) hideTip();
    },
    onPointerLeave() {
      hover({});
      hideTip();
    },
    onClick(event: MouseEvent) {
      const { group, band, at } = under(event);
      if (band?.flow) flowMenu(event, sweep, band.flow);
      else if (at !== undefined) sweep.pick(group && group !== sweep.picked.value ? group : null);
    },
    onContextMenu(event: MouseEvent) {
      const { group, band, at } = under(event);
      if (group) groupMenu(event, sweep, group);
      else if (band?.flow) flowMenu(event, sweep, band.flow);
      else if (at !== undefined) axisMenu(event, sweep, at);
    },
  };
}

function onKey(event: KeyboardEvent, { sweep, columns }: Scene) {
  const picked = sweep.picked.value;
  if (event.key === "Escape") sweep.pick(null);
  if (picked && ["Enter", "ContextMenu"].includes(event.key)) groupMenu(event, sweep, picked);
  if (!event.key.startsWith("Arrow")) return;
  event.preventDefault();
  const columnAt = (at?: number) => columns.value.byIteration.get(at ?? -1);
  const groupsAt = (at?: number) => columnAt(at)?.nodes.filter((node) => !node.folded) ?? [];
  const from = picked && columnAt(picked.at)?.nodeOf.get(picked);
  const side = ["ArrowRight", "ArrowDown"].includes(event.key) ? 1 : -1;
  let next: Node | undefined;
  if (!from) {
    const current = sweep.current.value;
    [next] = groupsAt(sweep.hidden.value.has(current) ? sweep.visible.value[0] : current);
  } else if (["ArrowUp", "ArrowDown"].includes(event.key)) {
    next = groupsAt(from.at)[groupsAt(from.at).indexOf(from) + side];
  } else {
    const apart = (node: Node) => Math.abs(node.y + node.height / 2 - from.y - from.height / 2);
    next = least(groupsAt(sweep.neighbour(from.at, side)), apart);
  }
  if (next) sweep.pick(next.groups[0]);
}
