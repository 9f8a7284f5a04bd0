/** Names each class where most of its rows lie. */
import { least, median, quantile } from "d3-array";
import { useMemo } from "preact/hooks";
import type { ClassColumn } from "../../core/types";
import { textWidth } from "../../ui/font";
import { fitted } from "../fitted";
import { type Frame, type Points, placed } from "../plane/frame";

const MOST_NAMED = 40;
const ROWS_PROBED = 400;
const WIDEST = 130;
const LINE_HEIGHT = 13;
const CAPTION_HEIGHT = 30;

/** The row nearest to each class's median, since the median of a torn class is in empty space. */
function anchorsOf({ x, y }: Points, { codes, items }: ClassColumn) {
  const rows = items.map((): number[] => []);
  const seen = new Int32Array(items.length);
  codes.forEach((code, row) => {
    if (code < 0 || Number.isNaN(x[row])) return;
    if (seen[code]++ % Math.ceil(items[code].count / ROWS_PROBED) === 0) rows[code].push(row);
  });
  return rows.map((members) => {
    const [middleX, middleY] = [x, y].map((axis) => median(members, (row) => axis[row]) ?? 0);
    const row = least(members, (each) => Math.hypot(x[each] - middleX, y[each] - middleY));
    if (row === undefined) return undefined;
    const radius = quantile(members, 0.75, (each) =>
      Math.hypot(x[each] - x[row], y[each] - y[row]),
    );
    return { x: x[row], y: y[row], radius: radius as number };
  });
}

interface ClassNamesProps {
  points: Points;
  frame: Frame;
  column: ClassColumn;
  hidden?: ReadonlySet<number>;
}

export function ClassNames({ points, frame, column, hidden }: ClassNamesProps) {
  const anchors = useMemo(() => anchorsOf(points, column), [points, column.codes]);
  const { items } = column;
  const named: { text: string; x: number; y: number; half: number }[] = [];
  const bySize = [...items.keys()].sort((a, b) => items[b].count - items[a].count);
  for (const at of bySize.slice(0, MOST_NAMED)) {
    const anchor = anchors[at];
    if (!anchor || items[at].noise || hidden?.has(at)) continue;
    const [across, down] = placed(frame.matrix, anchor.x, anchor.y);
    if (across < 0 || across > frame.width || down < 0 || down > frame.height) continue;
    const text = fitted(items[at].name, WIDEST, 11, 500);
    const half = textWidth(text, 11, 500) / 2 + 3;
    const x = Math.max(half, Math.min(frame.width - half, across));
    // A name would hide a small class altogether, so it stands above it.
    const radius = anchor.radius * frame.scale;
    const small = radius < LINE_HEIGHT || items[at].count < column.codes.length / 50;
    const step = small ? Math.min(radius, LINE_HEIGHT) + 10 : LINE_HEIGHT;
    const free = (y: number) =>
      y > CAPTION_HEIGHT &&
      y < frame.height - 7 &&
      named.every(
        (other) =>
          Math.abs(other.y - y) >= LINE_HEIGHT || Math.abs(other.x - x) >= other.half + half,
      );
    const y = (small ? [-1, 1] : [0, -1, 1]).map((side) => down + side * step).find(free);
    if (y !== undefined) named.push({ text, x, y, half });
  }
  return (
    <g class="class-names" text-anchor="middle">
      {named.map(({ text, x, y }) => (
        <text class="halo" x={x} y={y} dy="0.32em">
          {text}
        </text>
      ))}
    </g>
  );
}
