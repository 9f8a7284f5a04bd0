/** How many rows of each class lie in each small square of the screen. */
import type { ClassColumn } from "../../core/types";
import { type Frame, type Points, placed } from "../plane/frame";

const CELL = 6;
const ROWS_PROBED = 20_000;
/** In pixels. Rows this near each other are neighbours. */
const NEAR = 1.5 * CELL;

export function crowdOf({ x, y }: Points, { codes }: ClassColumn, frame: Frame, named: number[]) {
  const [across, down] = [Math.ceil(frame.width / CELL), Math.ceil(frame.height / CELL)];
  const all = new Int32Array(across * down);
  const own = new Map(named.map((at) => [at, new Int32Array(all.length)]));
  const stride = Math.ceil(codes.length / ROWS_PROBED);
  for (let row = 0; row < codes.length; row += stride) {
    const [left, top] = placed(frame.matrix, x[row], y[row]);
    if (!(left >= 0 && left < frame.width && top >= 0 && top < frame.height)) continue;
    const cell = Math.floor(top / CELL) * across + Math.floor(left / CELL);
    const grid = own.get(codes[row]);
    all[cell]++;
    if (grid) grid[cell]++;
  }
  /** The rows of a class, and all rows, in a box around a point. */
  function under(at: number, middleX: number, middleY: number, halfX = NEAR, halfY = NEAR) {
    const [grid, found] = [own.get(at) as Int32Array, { own: 0, all: 0 }];
    const span = (middle: number, half: number, most: number) => [
      Math.max(0, Math.floor((middle - half) / CELL)),
      Math.min(most, Math.ceil((middle + half) / CELL)),
    ];
    const [[left, right], [top, bottom]] = [
      span(middleX, halfX, across),
      span(middleY, halfY, down),
    ];
    for (let line = top; line < bottom; line++) {
      for (let cell = line * across + left; cell < line * across + right; cell++) {
        found.own += grid[cell];
        found.all += all[cell];
      }
    }
    return found;
  }
  /** Where a class most outnumbers the others, and the share of its rows' neighbours that are its own. */
  function heartOf(at: number) {
    let [kin, neighbours, rows] = [0, 0, 0];
    let heart: { x: number; y: number; lead: number } | undefined;
    own.get(at)?.forEach((count, cell) => {
      if (!count) return;
      const [x, y] = [((cell % across) + 0.5) * CELL, (Math.floor(cell / across) + 0.5) * CELL];
      const [near, wide] = [under(at, x, y), under(at, x, y, 2 * NEAR, NEAR)];
      const lead = 2 * wide.own - wide.all;
      kin += count * (near.own - 1);
      neighbours += count * (near.all - 1);
      rows += count;
      if (!heart || lead > heart.lead) heart = { x, y, lead };
    });
    return heart && { ...heart, rows, purity: neighbours ? kin / neighbours : 1 };
  }
  return { under, heartOf };
}
