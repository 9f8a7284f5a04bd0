import type { Frame, Points } from "./frame";
import { through } from "./Marks";
import { inkOf, LAYER, type Paint } from "./paint";

export type Loop = [number, number][];

/** 1 for each drawn row within a loop of pixels. Filling it once is faster than testing each. */
export function rowsInLoop({ x, y }: Points, frame: Frame, paint: Paint, loop: Loop): Uint8Array {
  const { width, height } = frame;
  const [scale, , , , shiftX, shiftY] = frame.matrix;
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  through(loop, true)(context);
  context.fill();
  const { data } = context.getImageData(0, 0, width, height);
  const mask = new Uint8Array(x.length);
  for (let row = 0; row < x.length; row++) {
    const across = x[row] * scale + shiftX;
    const down = shiftY - y[row] * scale;
    if (!(across >= 0 && across < width && down >= 0 && down < height)) continue;
    const inside = data[4 * ((down | 0) * width + (across | 0)) + 3] > 127;
    if (inside && inkOf(paint, row).layer !== LAYER.hidden) mask[row] = 1;
  }
  return mask;
}
