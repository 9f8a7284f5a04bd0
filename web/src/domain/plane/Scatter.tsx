/** Rows as dots that can be hovered, clicked and lassoed, between the caller's own layers. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { select } from "../../core/state";
import { hideTip, showTip } from "../../ui/floating";
import { DotLayer } from "./DotLayer";
import { type Frame, type Points, placed } from "./frame";
import { gather, rowNear } from "./gather";
import { rowsInLoop } from "./lasso";
import type { Paint } from "./paint";
import { type Gestures, Surface } from "./Surface";

/** The row under the pointer, which every plane marks. */
export const hoveredRow = signal<number | null>(null);

export interface RowActions {
  tip(row: number): ComponentChildren;
  /** Null for a click on nothing. */
  onPick(row: number | null): void;
}

export function hover(row: number | null, event: PointerEvent, tip: RowActions["tip"]) {
  hoveredRow.value = row;
  if (row === null) hideTip();
  else showTip(event, tip(row));
}

interface ScatterProps extends RowActions {
  points: Points;
  frame: Frame;
  paint: Paint;
  nearness?: Uint8Array;
  gestures: Gestures;
  /** SVG to draw over the dots. */
  children?: ComponentChildren;
}

export function Scatter({ points, frame, paint, nearness, gestures, ...rest }: ScatterProps) {
  const dots = useMemo(() => gather(points, frame, paint, nearness), [points, frame, paint]);
  return (
    <>
      <DotLayer dots={dots} />
      <svg class="overlay" width={frame.width} height={frame.height} aria-hidden="true">
        {rest.children}
        <Ring points={points} frame={frame} />
      </svg>
      <Surface
        frame={frame}
        gestures={gestures}
        onHover={(at, event) => hover(at && rowNear(dots, ...at), event, rest.tip)}
        onClick={(at) => rest.onPick(rowNear(dots, ...at))}
        onLasso={(loop) => select(rowsInLoop(points, frame, paint, loop))}
      />
    </>
  );
}

function Ring({ points, frame }: { points: Points; frame: Frame }) {
  const row = hoveredRow.value;
  if (row === null || !Number.isFinite(points.x[row])) return null;
  const [x, y] = placed(frame.matrix, points.x[row], points.y[row]);
  return <circle class="ring" cx={x} cy={y} r={5.5} />;
}
