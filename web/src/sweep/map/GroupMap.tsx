/** Every group of every iteration as a dot, near the groups that are like it. */

import { computed, type Signal, useSignal } from "@preact/signals";
import { least } from "d3-array";
import { useMemo, useRef } from "preact/hooks";
import { Canvas, Chart, pointer, type Size } from "../../ui/Chart";
import { Button, Empty } from "../../ui/controls";
import { hideTip, showTip } from "../../ui/floating";
import { Panel } from "../../ui/Panel";
import { ColourChoice, LayoutChoice, SizeChoice } from "../choices";
import { groupMenu } from "../menus";
import type { Sweep } from "../model";
import { GroupTip } from "../tips";
import type { Layout } from "../types";
import { Emphasis } from "./Emphasis";
import { Key } from "./Key";
import {
  baseMarks,
  dotElements,
  hasNoise,
  NOISE_STRIP,
  paintDots,
  placeDots,
  type Zoom,
} from "./places";
import { NO_ZOOM, zoomed, zoomToWeb } from "./zoom";

const HINT = `Each dot is one group at one setting; alike groups lie together. A tight knot is an
  archetype: a group that keeps coming back. A hollow dot belongs to none. Click a dot to see where
  its rows come from and go. Scroll to zoom and drag to pan. The axes have no unit.`;
const DRAG_PIXELS = 4;

export function GroupMap({ sweep }: { sweep: Sweep }) {
  const layout = sweep.layout(2);
  const zoom = useSignal(NO_ZOOM);
  const tools = (
    <>
      <ColourChoice sweep={sweep} />
      <SizeChoice sweep={sweep} />
      <LayoutChoice sweep={sweep} dimensions={2} />
    </>
  );
  return (
    <Panel
      title="Group map"
      hint={HINT}
      tools={tools}
      footer={layout && <Key sweep={sweep} layout={layout} />}
    >
      {layout ? (
        <Chart label="Groups of all iterations">
          {(size) => <Plot sweep={sweep} layout={layout} zoom={zoom} {...size} />}
        </Chart>
      ) : (
        <Waiting sweep={sweep} />
      )}
    </Panel>
  );
}

/** Also shows why, if the layout cannot be had. */
function Waiting({ sweep }: { sweep: Sweep }) {
  if (sweep.need("evidence")) sweep.need("layouts", { dimensions: 2 });
  return <Empty busy>Laying out the groups…</Empty>;
}

function Plot(props: Size & { sweep: Sweep; layout: Layout; zoom: Signal<Zoom> }) {
  const { sweep, layout, zoom, width, height } = props;
  const { dots, ...base } = useMemo(() => {
    const dots = computed(() => placeDots(sweep, layout, width, height, zoom.value));
    return {
      dots,
      draw: (context: CanvasRenderingContext2D) => paintDots(context, baseMarks(sweep, dots.value)),
      vectors: () => dotElements(baseMarks(sweep, dots.value)),
    };
  }, [sweep, layout, width, height]);
  const [dragged, picked] = [useRef(0), sweep.picked.value];
  const under = (event: MouseEvent) => {
    const [x, y] = pointer(event);
    const apart = (dot: { x: number; y: number }) => Math.hypot(dot.x - x, dot.y - y);
    const near = [...dots.value.values()].filter((dot) => apart(dot) <= dot.r + 3);
    // The ringed dots lie on top, and the faded ones beneath.
    const layer = (at: number) =>
      at === sweep.current.value ? 0 : sweep.hidden.value.has(at) ? 200 : 100;
    return least(near, (dot) => layer(dot.group.at) + apart(dot))?.group ?? null;
  };
  return (
    <>
      <Canvas width={width} height={height} {...base} />
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the flows offer the same by keyboard. */}
      <svg
        class="pointer-layer"
        aria-label="Marked groups"
        width={width}
        height={height}
        onPointerDown={() => (dragged.current = 0)}
        onPointerMove={(event) => {
          if (event.buttons === 1) {
            dragged.current += Math.hypot(event.movementX, event.movementY);
            const { k, x, y } = zoom.value;
            if (k > 1) zoom.value = { k, x: x + event.movementX, y: y + event.movementY };
          }
          const group = under(event);
          sweep.hoveredGroup.value = group;
          if (group) showTip(event, <GroupTip sweep={sweep} group={group} />);
          else hideTip();
        }}
        onPointerLeave={() => {
          sweep.hoveredGroup.value = null;
          hideTip();
        }}
        onClick={(event) => {
          const group = under(event);
          if (dragged.current < DRAG_PIXELS)
            sweep.pick(group === sweep.picked.value ? null : group);
        }}
        onContextMenu={(event) => {
          const group = under(event);
          if (group) groupMenu(event, sweep, group);
        }}
        onWheel={(event) => {
          event.preventDefault();
          zoom.value = zoomed(zoom.value, pointer(event), Math.exp(-event.deltaY / 400));
        }}
      >
        {hasNoise(sweep) && (
          <g transform={`translate(0,${height - NOISE_STRIP.height})`}>
            <line class="gridline" x1={12} x2={width - 12} />
            <text x={12} y={18}>
              noise
            </text>
          </g>
        )}
        <Emphasis sweep={sweep} dots={dots.value} width={width} />
      </svg>
      <div class="corner">
        {zoom.value !== NO_ZOOM ? (
          <Button onClick={() => (zoom.value = NO_ZOOM)}>Reset zoom</Button>
        ) : (
          picked && (
            <Button onClick={() => (zoom.value = zoomToWeb(sweep, picked, dots.value, props))}>
              Zoom to {picked.id}
            </Button>
          )
        )}
      </div>
    </>
  );
}
