/** Where a plane of data falls on the screen. */
import { useMemo } from "preact/hooks";
import type { Size } from "../../ui/Chart";

/** NaN marks a row with no position. */
export interface Points {
  x: Float64Array;
  y: Float64Array;
}

export type Bounds = [left: number, bottom: number, right: number, top: number];

/** As in a canvas: x' = ax + cy + e, and y' = bx + dy + f. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/** The middle of the view, and the zoom over that at which the home bounds just fit. */
export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

export interface Frame extends Size {
  camera: Camera;
  /** Pixels for each unit of the data. */
  scale: number;
  matrix: Matrix;
  /** The part of the plane that is in view. */
  window: Bounds;
}

const MARGIN = 0.94;

export const homeCamera = ([left, bottom, right, top]: Bounds): Camera => ({
  x: (left + right) / 2,
  y: (bottom + top) / 2,
  zoom: 1,
});

const fitting = ([left, bottom, right, top]: Bounds, { width, height }: Size) =>
  Math.min(width / (right - left), height / (top - bottom));

/** A null camera shows all of `home`. */
export function frameOf(home: Bounds, moved: Camera | null, { width, height }: Size): Frame {
  const camera = moved ?? homeCamera(home);
  const fit = fitting(home, { width, height });
  const scale = (Number.isFinite(fit) ? fit : width) * MARGIN * camera.zoom;
  const [across, up] = [width / 2 / scale, height / 2 / scale];
  const { x, y } = camera;
  return {
    width,
    height,
    camera,
    scale,
    matrix: [scale, 0, 0, -scale, width / 2 - x * scale, height / 2 + y * scale],
    window: [x - across, y - up, x + across, y + up],
  };
}

export const useFrame = (home: Bounds, camera: Camera | null, size: Size) =>
  useMemo(() => frameOf(home, camera, size), [...home, camera, size.width, size.height]);

export const cameraOn = (bounds: Bounds, home: Bounds, size: Size): Camera => ({
  ...homeCamera(bounds),
  zoom: fitting(bounds, size) / fitting(home, size),
});

export const placed = ([a, b, c, d, e, f]: Matrix, x: number, y: number): [number, number] => [
  a * x + c * y + e,
  b * x + d * y + f,
];

/** In pixels, anticlockwise from the bottom left. */
export const cornersOf = ([left, bottom, right, top]: Bounds, matrix: Matrix) =>
  [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ].map(([x, y]) => placed(matrix, x, y));

export const underPixel = ({ window, scale }: Frame, x: number, y: number): [number, number] => [
  window[0] + x / scale,
  window[3] - y / scale,
];

export function boundsOf({ x, y }: Points): Bounds {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let row = 0; row < x.length; row++) {
    if (x[row] < left) left = x[row];
    if (x[row] > right) right = x[row];
    if (y[row] < bottom) bottom = y[row];
    if (y[row] > top) top = y[row];
  }
  return [left, bottom, right, top];
}

export const overlaps = (a: Bounds, b: Bounds) =>
  a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

export const covers = (outer: Bounds, inner: Bounds) =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];

/** Points from x and y in turn, as the host sends them. */
export function fromPairs(pairs: ArrayLike<number>, up = (y: number) => y): Points {
  const [x, y] = [new Float64Array(pairs.length / 2), new Float64Array(pairs.length / 2)];
  for (let row = 0; row < x.length; row++) {
    x[row] = pairs[2 * row];
    y[row] = up(pairs[2 * row + 1]);
  }
  return { x, y };
}

/** With room above for a caption, and below for a key. */
export function withRoom([left, bottom, right, top]: Bounds): Bounds {
  const room = 0.07 * (top - bottom);
  return [left, bottom - room, right, top + room];
}

export const union = (all: Bounds[]) =>
  [0, 1, 2, 3].map((at) =>
    (at < 2 ? Math.min : Math.max)(...all.map((each) => each[at])),
  ) as Bounds;
