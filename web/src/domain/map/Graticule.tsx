/** Lines of longitude and latitude, or of x and y, which place a map that shows no coast. */
import { ticks } from "d3-array";
import { round } from "../../core/state";
import { type Frame, placed } from "../plane/frame";
import { type Mark, through } from "../plane/Marks";
import { degreesText, latitudeAt, mercator } from "./geography";

const SPACING = 130;
/** Wider maps are placed by their coasts. */
const WIDEST_DEGREES = 12;
/** The corners belong to the scale bar, the caption and the buttons. */
const CLEAR = { left: 150, right: 70, top: 50, bottom: 30 };

export interface Graticule {
  across: { at: number; text: string }[];
  down: { at: number; text: string }[];
}

export function graticuleOf({ window, matrix, width, height }: Frame, onEarth: boolean): Graticule {
  const [left, bottom, right, top] = window;
  if (onEarth && right - left > WIDEST_DEGREES) return { across: [], down: [] };
  const [toValue, toPlane] = onEarth ? [latitudeAt, mercator] : [Number, Number];
  const name = (value: number, axis: 0 | 1) =>
    onEarth ? degreesText(value, axis, 5) : `${round.value?.place[axis]} ${value}`;
  return {
    across: ticks(left, right, width / SPACING).map((x) => ({
      at: placed(matrix, x, 0)[0],
      text: name(x, 0),
    })),
    down: ticks(toValue(bottom), toValue(top), height / SPACING).map((y) => ({
      at: placed(matrix, 0, toPlane(y))[1],
      text: name(y, 1),
    })),
  };
}

export const graticuleMarks = (
  { across, down }: Graticule,
  { width, height }: Frame,
  stroke: string,
): Mark[] =>
  [
    ...across.map(({ at }) =>
      through([
        [at, 0],
        [at, height],
      ]),
    ),
    ...down.map(({ at }) =>
      through([
        [0, at],
        [width, at],
      ]),
    ),
  ].map((trace) => ({ trace, stroke, width: 0.7 }));

export function GraticuleLabels({
  lines,
  frame: { width, height },
}: {
  lines: Graticule;
  frame: Frame;
}) {
  return (
    <>
      {lines.across
        .filter(({ at }) => at > CLEAR.left && at < width - CLEAR.right)
        .map(({ at, text }) => (
          <text class="halo tick" x={at + 4} y={height - 6}>
            {text}
          </text>
        ))}
      {lines.down
        .filter(({ at }) => at > CLEAR.top && at < height - CLEAR.bottom)
        .map(({ at, text }) => (
          <text class="halo tick" x={width - 6} y={at - 4} text-anchor="end">
            {text}
          </text>
        ))}
    </>
  );
}
