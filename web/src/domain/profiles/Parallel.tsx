import { extent, max } from "d3-array";
import { scaleLinear } from "d3-scale";
import { useMemo, useState } from "preact/hooks";
import { counted, number } from "../../core/format";
import { once } from "../../core/once";
import { hoveredClass, mutedClasses } from "../../core/state";
import type { ClassColumn } from "../../core/types";
import type { Size } from "../../ui/Chart";
import { Facts, Swatch } from "../../ui/controls";
import { hideTip, showTip } from "../../ui/floating";
import { textWidth } from "../../ui/font";
import { type Mark, Marks, pathOf, through } from "../plane/Marks";
import { inkOf, LAYER, type Paint } from "../plane/paint";
import { selectClass } from "../RowTip";
import type { Values } from "../variables";
import { Axes } from "./Axes";
import { type Profile, profilesOf } from "./statistics";

interface ParallelProps {
  size: Size;
  names: string[];
  axes: Values[];
  column: ClassColumn | undefined;
  paint: Paint;
  lines: number[];
  means: boolean;
  onArrange(names: string[]): void;
}

const SIDE = 46;
const LONGEST_SLANTED = 84;
/** Up to this many classes, each shows the band of its deviation without being pointed at. */
const FEW_CLASSES = 3;

const rangeOf = once((values: Values) => extent(values) as [number, number]);

export function Parallel({
  size,
  names,
  column,
  paint,
  lines,
  means,
  onArrange,
  ...rest
}: ParallelProps) {
  const widest = max(names, (name) => textWidth(name, 11, 500)) ?? 0;
  const upright = Math.min(2 * SIDE, (size.width - 2 * SIDE) / (names.length - 1)) - 6;
  const slanted = widest > upright;
  const room = slanted ? Math.min(widest, LONGEST_SLANTED) : upright;
  const [top, right] = slanted
    ? [22 + 0.65 * room, size.width - 0.77 * room - 8]
    : [30, size.width - SIDE];
  const axes = useMemo(
    () =>
      rest.axes.map((values, at) => ({
        name: names[at],
        values,
        x: SIDE + (at * (right - SIDE)) / (names.length - 1),
        y: scaleLinear(rangeOf(values), [size.height - 12, top]),
      })),
    [size.width, size.height, names],
  );
  const corners = (values: number[]) =>
    axes.map(({ x, y }, at): [number, number] => [x, y.copy().clamp(true)(values[at])]);
  const marks = useMemo(() => {
    const coloured = lines.filter((row) => inkOf(paint, row).layer > LAYER.faded).length;
    const opacity = Math.min(0.7, (means ? 4.5 : 9) / Math.sqrt(coloured));
    return lines.map((row): Mark => {
      const { colour, layer } = inkOf(paint, row);
      const trace = through(axes.map(({ x, y, values }) => [x, y(values[row])]));
      return { trace, stroke: colour, opacity: layer > LAYER.faded ? opacity : 0.3 };
    });
  }, [axes, lines, means]);
  const all = useMemo(
    () => (column && means ? profilesOf(column, rest.axes, paint.selected) : []),
    [column?.codes, names, paint.selected, means],
  );
  const profiles = all.filter(({ at }) => !mutedClasses.value.has(at));
  const [pointed, setPointed] = useState<number | null>(null);
  const lit = pointed ?? hoveredClass.value;
  const banded = profiles.filter(({ at }) =>
    lit === null ? profiles.length <= FEW_CLASSES : at === lit,
  );
  const band = ({ means, deviations }: Profile) => {
    const edge = (sign: number) => corners(means.map((mean, at) => mean + sign * deviations[at]));
    return pathOf(through([...edge(1), ...edge(-1).reverse()], true));
  };
  const tip = (event: PointerEvent, { at, rows, means, deviations }: Profile) => {
    setPointed(at);
    showTip(
      event,
      <>
        <div class="row">
          <Swatch colour={column?.items[at].colour ?? ""} />
          <b>{column?.items[at].name}</b>
          <small>{counted(rows, paint.selected ? "selected row" : "row")}</small>
        </div>
        <Facts
          rows={names.map((name, axis) => [
            name,
            `${number(means[axis])} ± ${number(deviations[axis])}`,
          ])}
        />
        <small>Mean ± standard deviation. Click to select the class</small>
      </>,
    );
  };
  const leave = () => {
    setPointed(null);
    hideTip();
  };
  const width = profiles.length > 40 ? 1 : profiles.length > 12 ? 1.8 : 2.6;
  return (
    <>
      <Marks {...size} marks={marks} />
      <svg class="parallel" {...size} aria-label="Profiles and axes">
        {column &&
          banded.map((profile) => (
            <path d={band(profile)} fill={column.items[profile.at].colour} opacity={0.16} />
          ))}
        {column &&
          profiles.map((profile) => {
            const d = pathOf(through(corners(profile.means)));
            const { name, colour } = column.items[profile.at];
            return (
              // biome-ignore lint/a11y/noStaticElementInteractions: the class bar does the same by keyboard
              <g
                class="profile"
                aria-label={`Mean of ${name}`}
                opacity={lit === null || lit === profile.at ? 1 : 0.18}
                onPointerMove={(event) => tip(event, profile)}
                onPointerLeave={leave}
                onClick={() => selectClass(column, profile.at)}
              >
                <path class="casing" d={d} stroke-width={width + 2} />
                <path d={d} stroke={colour} stroke-width={width} />
              </g>
            );
          })}
        <Axes axes={axes} names={{ room, slanted }} onArrange={onArrange} />
      </svg>
    </>
  );
}
