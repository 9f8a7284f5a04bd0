/** Where the groups lie on the group map, and how their dots are painted. */
import { extent, mean } from "d3-array";
import { svgElement } from "../../ui/svg";
import { radii } from "../attributes";
import { trace } from "../flows";
import type { Sweep } from "../model";
import { type Group, type Layout, NOISE } from "../types";

export type Zoom = Record<"k" | "x" | "y", number>;

export interface Dot {
  group: Group;
  x: number;
  y: number;
  r: number;
}

export const NOISE_STRIP = { left: 56, height: 26 };
const MARGIN = 24;
/** A layout is stretched this much at most to fill the panel. */
const MOST_STRETCH = 1.4;

export const hasNoise = (sweep: Sweep) =>
  sweep.iterations.some(({ groups, count }) => groups.length > count);

/** Noise has no place in the layout, so it lies in a strip at the foot, by iteration. */
export function placeDots(sweep: Sweep, layout: Layout, width: number, height: number, zoom: Zoom) {
  const floor = height - (hasNoise(sweep) ? NOISE_STRIP.height : 0);
  const [x, y] = [width, floor].map((room, axis) => {
    const along = (group: Group) => layout.coordinates[2 * group.pooled + axis];
    const [low = 0, high = 0] = extent(sweep.pool, along);
    return { along, middle: (low + high) / 2, scale: (room - 2 * MARGIN) / (high - low || 1) };
  });
  const [across, down] = [x, y].map(({ scale }) =>
    Math.min(scale, MOST_STRETCH * Math.min(x.scale, y.scale)),
  );
  const radius = radii(sweep, 2, sweep.pool.length > 600 ? 8 : 10);
  const dots = new Map<Group, Dot>();
  for (const group of sweep.pool) {
    dots.set(group, {
      group,
      x: zoom.x + zoom.k * (width / 2 + (x.along(group) - x.middle) * across),
      y: zoom.y + zoom.k * (floor / 2 + (y.along(group) - y.middle) * down),
      r: radius(group),
    });
  }
  const step = (width - NOISE_STRIP.left - MARGIN / 2) / sweep.iterations.length;
  sweep.order.value.forEach((at, index) => {
    const group = sweep.group({ at, group: NOISE });
    if (group?.group !== NOISE) return;
    dots.set(group, { group, x: NOISE_STRIP.left + (index + 0.5) * step, y: height - 12, r: 4 });
  });
  return dots;
}

export function archetypeCentres(sweep: Sweep, dots: Map<Group, Dot>) {
  const level = sweep.level.value;
  if (!level) return [];
  const members = level.colours.map((): Dot[] => []);
  for (const dot of dots.values()) members[level.labels[dot.group.pooled]]?.push(dot);
  return members.map((kin) => ({
    x: mean(kin, (dot) => dot.x) ?? 0,
    y: mean(kin, (dot) => dot.y) ?? 0,
  }));
}

/** The first two passes: hidden iterations, faded, and then the visible ones. */
export function baseMarks(sweep: Sweep, dots: Map<Group, Dot>) {
  const [hidden, level, traced] = [sweep.hidden.value, sweep.level.value, trace(sweep)];
  const colourOf = sweep.colourOf.value;
  return [...dots.values()]
    .map(({ group, x, y, r }) => {
      const faded = hidden.has(group.at);
      const hollow = (level?.labels[group.pooled] ?? 0) < 0;
      const strength = faded ? 0.2 : traced && !traced.inGroup.get(group) ? 0.25 : 0.8;
      return { x, y, r: faded ? 0.6 * r : r, faded, hollow, strength, colour: colourOf(group) };
    })
    .sort((a, b) => Number(b.faded) - Number(a.faded) || b.r - a.r);
}

type Marks = ReturnType<typeof baseMarks>;

export function paintDots(context: CanvasRenderingContext2D, marks: Marks) {
  for (const { x, y, r, hollow, strength, colour } of marks) {
    context.globalAlpha = strength;
    context.beginPath();
    context.arc(x, y, r, 0, 2 * Math.PI);
    context[hollow ? "strokeStyle" : "fillStyle"] = colour;
    if (hollow) context.stroke();
    else context.fill();
  }
}

export const dotElements = (marks: Marks) =>
  marks.map(({ x, y, r, hollow, strength, colour }) =>
    svgElement("circle", {
      ...{ cx: x.toFixed(1), cy: y.toFixed(1), r: r.toFixed(1), opacity: strength },
      ...(hollow ? { fill: "none", stroke: colour } : { fill: colour }),
    }),
  );

/** Lets through each label whose box is clear of those before it. */
export function labelSpace() {
  const taken: number[][] = [];
  return (x: number, y: number, width: number) => {
    const clear = taken.every(
      ([a, b, w]) => Math.abs(a - x) > (w + width) / 2 || Math.abs(b - y) > 11,
    );
    if (clear) taken.push([x, y, width]);
    return clear;
  };
}
