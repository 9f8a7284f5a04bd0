/** The axes of parallel coordinates, with their names and brushes. */
import type { ScaleLinear } from "d3-scale";
import { useState } from "preact/hooks";
import { number } from "../../core/format";
import { select, selection, shownRows } from "../../core/state";
import { showMenu } from "../../ui/floating";
import { Brush, type Span } from "../Brush";
import { fitted } from "../fitted";
import type { Values } from "../variables";

interface PlacedAxis {
  name: string;
  values: Values;
  x: number;
  y: ScaleLinear<number, number>;
}

interface AxesProps {
  axes: PlacedAxis[];
  /** The width that a name may take, and whether names are slanted to get it. */
  names: { room: number; slanted: boolean };
  onArrange(names: string[]): void;
}

const GRIP = 11;
const TICK_ROOM = 60;

function rowsWithin(axes: PlacedAxis[], ranges: Map<string, Span>): Uint8Array {
  const mask = shownRows.value?.slice() ?? new Uint8Array(axes[0].values.length).fill(1);
  for (const { name, values } of axes) {
    const [low, high] = ranges.get(name) ?? [-Infinity, Infinity];
    for (let row = 0; row < mask.length; row++)
      if (values[row] < low || values[row] > high) mask[row] = 0;
  }
  return mask;
}

export function Axes({ axes, names: { room, slanted }, onArrange }: AxesProps) {
  const [brushed, setBrushed] = useState({
    ranges: new Map<string, Span>(),
    made: selection.value,
  });
  // Brushes stand only for the selection that they made.
  const ranges = brushed.made === selection.value ? brushed.ranges : new Map<string, Span>();
  const brush = ({ name, y }: PlacedAxis, span: Span | null) => {
    const next = new Map(ranges);
    if (span) next.set(name, [y.invert(span[1]), y.invert(span[0])]);
    else if (!next.delete(name)) return;
    select(next.size ? rowsWithin(axes, next) : null);
    setBrushed({ ranges: next, made: selection.value });
  };
  const menu = (event: Event, at: number) => {
    const others = axes.map(({ name }) => name).toSpliced(at, 1);
    const moved = (step: number) => () => onArrange(others.toSpliced(at + step, 0, axes[at].name));
    showMenu(event, axes[at].name, [
      { title: "Move left", disabled: at === 0, run: moved(-1) },
      { title: "Move right", disabled: at === others.length, run: moved(1) },
      { title: "Remove", disabled: others.length < 2, run: () => onArrange(others) },
    ]);
  };
  return axes.map((axis, at) => {
    const { name, x, y } = axis;
    const [bottom, top] = y.range();
    const range = ranges.get(name);
    return (
      <g key={name}>
        <path class="spine" d={`M${x} ${top}V${bottom}`} />
        {y.ticks(Math.max(2, (bottom - top) / (slanted ? 2.5 : 1) / TICK_ROOM)).map((tick) => (
          <g transform={`translate(${x},${y(tick)})`}>
            <path class="spine" d="M-3 0h3" />
            <text class="halo tick" x={-5} dy="0.32em" text-anchor="end">
              {number(tick)}
            </text>
          </g>
        ))}
        {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button */}
        <text
          class="name"
          role="button"
          tabindex={0}
          aria-label={name}
          transform={`translate(${x},${top - 10}) rotate(${slanted ? -40 : 0})`}
          text-anchor={slanted ? "start" : "middle"}
          onClick={(event) => menu(event, at)}
          onKeyDown={(event) => event.key === "Enter" && menu(event, at)}
        >
          {fitted(name, room, 11, 500)}
        </text>
        <Brush
          vertical
          label={`Range of ${name}`}
          {...{ x: x - GRIP, y: top - 3, width: 2 * GRIP, height: bottom - top + 6 }}
          span={range ? [y(range[1]), y(range[0])] : null}
          onChange={(span) => brush(axis, span)}
        />
      </g>
    );
  });
}
