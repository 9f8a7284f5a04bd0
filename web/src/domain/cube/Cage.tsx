/** The cube's edges, time axis and compass. */
import { maxIndex, minIndex } from "d3-array";
import { scaleUtc } from "d3-scale";
import { colours } from "../../core/state";
import { backdropMarks } from "../map/backdrop";
import type { Geography } from "../map/geography";
import { cornersOf, type Frame } from "../plane/frame";
import { type Mark, through } from "../plane/Marks";
import { tickName } from "../time/TimeAxis";
import { type Cube, sliceAt } from "./projection";

const TICK_ROOM = 42;

const cornersAt = (cube: Cube, time: number, frame: Frame) =>
  cornersOf(cube.floor, sliceAt(cube, time, frame.matrix));

function ticksOf(cube: Cube, frame: Frame): Date[] {
  const [floor, lid] = cube.span.map((time) => cornersAt(cube, time, frame)[0][1]);
  return floor - lid < TICK_ROOM
    ? []
    : scaleUtc(cube.span, [0, 1]).ticks((floor - lid) / TICK_ROOM);
}

export function floorMarks(cube: Cube, frame: Frame, found: Geography) {
  const clip = through(cornersAt(cube, cube.span[0], frame), true);
  const earth = backdropMarks(found, cube.floor, sliceAt(cube, cube.span[0], frame.matrix), clip);
  return { clip, marks: [{ trace: clip, fill: colours.value.raised }, ...earth] };
}

/** The two far walls with a line at each tick, and the outlines of floor and lid. */
export function wallMarks(cube: Cube, frame: Frame): Mark[] {
  const { line, grid, faint } = colours.value;
  const [floor, lid] = cube.span.map((time) => cornersAt(cube, time, frame));
  const far = minIndex(floor, ([, y]) => y);
  const behind = [3, 0, 1].map((step) => (far + step) % 4);
  const level = (time: Date) => {
    const corners = cornersAt(cube, +time, frame);
    return through(behind.map((at) => corners[at]));
  };
  return [
    ...ticksOf(cube, frame).map((tick) => ({ trace: level(tick), stroke: grid })),
    ...behind.map((at) => ({ trace: through([floor[at], lid[at]]), stroke: line })),
    { trace: through(lid, true), stroke: line },
    { trace: through(floor, true), stroke: faint, width: 0.8 },
  ];
}

interface CageProps {
  cube: Cube;
  frame: Frame;
  /** What the floor's four sides are called, from the lowest y and anticlockwise. */
  sides: string[];
  /** The times that the filter keeps, if there is one. */
  shown: [number, number] | null;
}

export function CageLabels({ cube, frame, sides, shown }: CageProps) {
  const floor = cornersAt(cube, cube.span[0], frame);
  const [leftmost, nearest] = [minIndex(floor, ([x]) => x), maxIndex(floor, ([, y]) => y)];
  const centreX = (floor[0][0] + floor[2][0]) / 2;
  return (
    <>
      {ticksOf(cube, frame).map((tick) => {
        const [x, y] = cornersAt(cube, +tick, frame)[leftmost];
        return (
          <text x={x - 7} y={y} dy="0.32em" text-anchor="end">
            {tickName(tick)}
          </text>
        );
      })}
      {[(nearest + 3) % 4, nearest].map((side) => {
        const [x, y] = [0, 1].map((axis) => (floor[side][axis] + floor[(side + 1) % 4][axis]) / 2);
        return (
          <text
            x={x}
            y={y + 16}
            dx={x < centreX ? -6 : 6}
            text-anchor={x < centreX ? "end" : "start"}
          >
            {sides[side]}
          </text>
        );
      })}
      {shown?.map((time) => (
        <polygon class="slice" points={cornersAt(cube, time, frame).join(" ")} />
      ))}
    </>
  );
}
