/**
 * Reduces any number of rows to at most one dot for each pixel, in one pass and without a sample.
 * What is drawn and picked afterwards costs no more for a million rows than for a full screen.
 */
import type { Frame, Points } from "./frame";
import { LAYER, type Paint } from "./paint";

export interface Dots {
  frame: Frame;
  points: Points;
  paint: Paint;
  /** For each pixel, its top row plus 1; or 0. */
  owners: Int32Array;
  /** For each pixel, how many rows of its top layer fall on it. */
  counts: Uint32Array;
  /** The occupied pixels, from back to front. */
  pixels: Int32Array;
  /** How many of them belong to the front layers. */
  front: number;
  /** How many rows are in view. */
  rows: number;
}

const DEPTHS = 256;
const PICK_RADIUS = 7;

/** Scatters the order of rows, so that a table sorted by class favours none of them. */
const shuffled = (row: number) => Math.imul(row, 0x9e3779b1) >>> 24;

/** `nearness`, from 0 to 255, decides which row of a layer is on top. */
export function gather(points: Points, frame: Frame, paint: Paint, nearness?: Uint8Array): Dots {
  const { width, height } = frame;
  const [scale, , , , shiftX, shiftY] = frame.matrix;
  const { codes, inks, selected } = paint;
  const { x, y } = points;
  const layers = Int16Array.from(inks, (ink) => ink.layer);
  const unselected = inks.length / 2;
  const owners = new Int32Array(width * height);
  const counts = new Uint32Array(width * height);
  const heights = new Uint16Array(width * height);
  const found = new Int32Array(Math.min(x.length, width * height));
  let [size, rows] = [0, 0];
  for (let row = 0; row < x.length; row++) {
    const across = x[row] * scale + shiftX;
    const down = shiftY - y[row] * scale;
    if (!(across >= 0 && across < width && down >= 0 && down < height)) continue;
    const layer = layers[codes[row] + 1 + (selected !== null && !selected[row] ? unselected : 0)];
    if (layer < 0) continue;
    rows++;
    const pixel = (down | 0) * width + (across | 0);
    if (!owners[pixel]) found[size++] = pixel;
    const top = heights[pixel] >> 8;
    if (layer < top) continue;
    counts[pixel] = layer > top ? 1 : counts[pixel] + 1;
    const rise = layer * DEPTHS + (nearness ? nearness[row] : shuffled(row));
    if (rise >= heights[pixel]) {
      heights[pixel] = rise;
      owners[pixel] = row + 1;
    }
  }
  const starts = new Int32Array((Math.max(LAYER.front, ...new Set(layers)) + 1) * DEPTHS + 1);
  for (let at = 0; at < size; at++) starts[heights[found[at]] + 1]++;
  for (let rise = 1; rise < starts.length; rise++) starts[rise] += starts[rise - 1];
  const front = size - starts[LAYER.front * DEPTHS];
  const pixels = new Int32Array(size);
  for (let at = 0; at < size; at++) pixels[starts[heights[found[at]]]++] = found[at];
  return { frame, points, paint, owners, counts, pixels, front, rows };
}

/** The row drawn nearest to a pixel, if any is near. */
export function rowNear({ frame, owners }: Dots, x: number, y: number): number | null {
  let [nearest, least] = [0, PICK_RADIUS ** 2];
  const reach = (centre: number, size: number) => [
    Math.max(0, Math.floor(centre - PICK_RADIUS)),
    Math.min(size - 1, centre + PICK_RADIUS),
  ];
  const [[left, right], [top, bottom]] = [reach(x, frame.width), reach(y, frame.height)];
  for (let down = top; down <= bottom; down++) {
    for (let across = left; across <= right; across++) {
      const owner = owners[down * frame.width + across];
      const distance = (across + 0.5 - x) ** 2 + (down + 0.5 - y) ** 2;
      if (owner && distance < least) [nearest, least] = [owner, distance];
    }
  }
  return nearest ? nearest - 1 : null;
}
