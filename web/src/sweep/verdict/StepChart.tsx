/** A small chart with a column for each setting, where a click makes that setting the current one. */
import { scaleLinear } from "d3-scale";
import type { ComponentChildren } from "preact";
import { clipped } from "../../core/format";
import { Axis } from "../../ui/Axis";
import { Chart, type Size } from "../../ui/Chart";
import { hideTip, showTip } from "../../ui/floating";
import { textWidth } from "../../ui/font";
import type { Key } from "../../ui/legend";
import { wrapped } from "../../ui/wrap";
import type { Sweep } from "../model";

interface Props {
  sweep: Sweep;
  label: string;
  keys: Key[];
  /** The top of the vertical axis. */
  most: number;
  format?(value: number): string;
  /** The marks of one column, centred on x = 0. */
  column(at: number, width: number, y: (value: number) => number): ComponentChildren;
  tip(at: number): ComponentChildren;
}

const [LEFT, KEY_ROW] = [36, 15];

export function StepChart({ sweep, label, keys, most, format, column, tip }: Props) {
  const order = sweep.order.value;
  const draw = ({ width, height }: Size) => {
    const spans = keys.map(({ name }) => 24 + textWidth(name));
    const { places, lastLine } = wrapped(spans, width);
    const legend = places.map(({ x, line }, at) => (
      <g transform={`translate(${x},${line * KEY_ROW})`}>
        <rect y={2} width={9} height={9} rx={2} fill={keys[at].colour} />
        <text x={13} y={10.5}>
          {keys[at].name}
        </text>
      </g>
    ));
    const x = scaleLinear([-0.5, order.length - 0.5], [LEFT, width - 8]);
    const y = scaleLinear([0, most], [height - 34, lastLine * KEY_ROW + 24]).nice(2);
    const [step, [bottom, top]] = [x(1) - x(0), y.range()];
    const labelOf = (index: number) => clipped(sweep.iterations[order[index]].label, 9);
    const every = Math.ceil((textWidth(labelOf(order.length - 1)) + 16) / step);
    const ticks = [...order.keys()].filter((index) => index % every === 0);
    return (
      <svg width={width} height={height} aria-label={label} onPointerLeave={hideTip}>
        {legend}
        <Axis scale={y} side="left" at={LEFT} grid={width - LEFT - 8} format={format} />
        <Axis
          scale={x}
          side="bottom"
          at={bottom}
          ticks={ticks}
          format={labelOf}
          title={sweep.data.parameter}
        />
        {order.map((at, index) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut to the setting picker.
          <g
            class="node"
            transform={`translate(${x(index)},0)`}
            onClick={() => sweep.lookAt(at)}
            onPointerMove={(event) => showTip(event, tip(at))}
          >
            <rect
              class={at === sweep.current.value ? "current-band" : ""}
              {...{ x: -step / 2, width: step, y: top, height: bottom - top }}
              fill="transparent"
            />
            {column(at, Math.min(0.76 * step, 30), y)}
          </g>
        ))}
      </svg>
    );
  };
  return (
    <Chart label={label} height={150}>
      {draw}
    </Chart>
  );
}
