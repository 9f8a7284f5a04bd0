/** Stamps dots straight into an image, which needs no graphics card to be fast. */
import { rgb } from "d3-color";
import { useCallback } from "preact/hooks";
import { Canvas } from "../../ui/Chart";
import { svgElement } from "../../ui/svg";
import type { Dots } from "./gather";
import { inkAt } from "./paint";

const RADIUS = { least: 0.62, most: 4, share: 0.24 };
/** Stamps are made for this many positions within a pixel, each way. */
const PHASES = 4;
/** A saved SVG holds up to this many dots as circles, and more as an image. */
const MOST_CIRCLES = 30_000;
const MOST_STACKED = 255;

/** Dots are larger and more opaque where they are few, so that rare rows are not lost. */
function styleOf({ frame, pixels, front, rows }: Dots) {
  const fitting = (dots: number) =>
    Math.max(
      RADIUS.least,
      Math.min(RADIUS.most, RADIUS.share * Math.sqrt((frame.width * frame.height) / dots)),
    );
  const radius = fitting(pixels.length);
  const opacity = Math.max(0.16, 0.88 / Math.sqrt(rows / pixels.length));
  return [
    { radius, opacity },
    { radius: Math.min(fitting(front), 1.15 * radius + 0.7), opacity: Math.max(0.78, opacity) },
  ].map((style) => ({
    ...style,
    stacked: Float32Array.from(
      { length: MOST_STACKED + 1 },
      (_, n) => 1 - (1 - style.opacity) ** n,
    ),
  }));
}

type Visit = (x: number, y: number, ink: number, opacity: number, level: number) => void;

function eachDot(dots: Dots, styles: ReturnType<typeof styleOf>, visit: Visit) {
  const { pixels, owners, counts, points, paint } = dots;
  const [scale, , , , shiftX, shiftY] = dots.frame.matrix;
  for (let at = 0; at < pixels.length; at++) {
    const row = owners[pixels[at]] - 1;
    const level = at < pixels.length - dots.front ? 0 : 1;
    const opacity = styles[level].stacked[Math.min(MOST_STACKED, counts[pixels[at]])];
    const [x, y] = [points.x[row] * scale + shiftX, shiftY - points.y[row] * scale];
    visit(x, y, inkAt(paint, row), opacity, level);
  }
}

/** For each phase, the pixels that a disc touches: across, down and how much of it. */
function stampsOf(radius: number): Float32Array[] {
  const reach = Math.ceil(radius + 0.5);
  return Array.from({ length: PHASES ** 2 }, (_, phase) => {
    const [x, y] = [phase % PHASES, Math.floor(phase / PHASES)].map((at) => (at + 0.5) / PHASES);
    const touched = [];
    for (let down = -reach; down <= reach; down++) {
      for (let across = -reach; across <= reach; across++) {
        const cover = radius + 0.5 - Math.hypot(across + 0.5 - x, down + 0.5 - y);
        if (cover > 0.04) touched.push(across, down, Math.min(1, cover));
      }
    }
    return new Float32Array(touched);
  });
}

function stamp(context: CanvasRenderingContext2D, dots: Dots) {
  const { width, height } = context.canvas;
  const ratio = width / dots.frame.width;
  const image = context.createImageData(width, height);
  const { data } = image;
  const styles = styleOf(dots);
  const stamps = styles.map(({ radius }) => stampsOf(radius * ratio));
  const inks = dots.paint.inks.map(({ colour }) => rgb(colour));
  eachDot(dots, styles, (x, y, ink, opacity, level) => {
    const [fineX, fineY] = [(x * ratio * PHASES) | 0, (y * ratio * PHASES) | 0];
    const touched = stamps[level][(fineY % PHASES) * PHASES + (fineX % PHASES)];
    const [left, top] = [(fineX / PHASES) | 0, (fineY / PHASES) | 0];
    const { r, g, b } = inks[ink];
    for (let part = 0; part < touched.length; part += 3) {
      const across = left + (touched[part] | 0);
      const down = top + (touched[part + 1] | 0);
      if (across < 0 || across >= width || down < 0 || down >= height) continue;
      const at = 4 * (down * width + across);
      const over = opacity * touched[part + 2];
      const total = over + (data[at + 3] / 255) * (1 - over);
      const share = over / total;
      data[at] += share * (r - data[at]);
      data[at + 1] += share * (g - data[at + 1]);
      data[at + 2] += share * (b - data[at + 2]);
      data[at + 3] = 255 * total;
    }
  });
  context.putImageData(image, 0, 0);
}

function circles(dots: Dots): SVGElement[] {
  const styles = styleOf(dots);
  const drawn: SVGElement[] = [];
  eachDot(dots, styles, (x, y, ink, opacity, level) => {
    const [cx, cy, r, shade] = [x, y, styles[level].radius, opacity].map((n) => n.toFixed(2));
    const fill = dots.paint.inks[ink].colour;
    drawn.push(svgElement("circle", { cx, cy, r, fill, "fill-opacity": shade }));
  });
  return drawn;
}

export function DotLayer({ dots }: { dots: Dots }) {
  const draw = useCallback((context: CanvasRenderingContext2D) => stamp(context, dots), [dots]);
  const few = dots.pixels.length <= MOST_CIRCLES;
  const { width, height } = dots.frame;
  return (
    <Canvas
      key={few}
      width={width}
      height={height}
      draw={draw}
      vectors={few ? () => circles(dots) : undefined}
    />
  );
}
