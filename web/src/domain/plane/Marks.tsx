/** Outlines and lines, drawn on a canvas for speed and saved as SVG paths. */
import { pathRound } from "d3-path";
import { useCallback } from "preact/hooks";
import { Canvas, type Size } from "../../ui/Chart";
import { svgElement } from "../../ui/svg";

export type Pen = Pick<CanvasPath, "moveTo" | "lineTo" | "closePath">;

export interface Mark {
  trace(pen: Pen): void;
  fill?: string;
  stroke?: string;
  width?: number;
  opacity?: number;
}

interface MarksProps extends Size {
  marks: Mark[];
  /** Only what lies within it is drawn. */
  clip?: Mark["trace"];
}

let clips = 0;

export function pathOf(trace: Mark["trace"]): string {
  const path = pathRound(2);
  trace(path);
  return path.toString();
}

export function Marks({ width, height, marks, clip }: MarksProps) {
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => {
      if (clip) context.clip(new Path2D(pathOf(clip)));
      context.lineJoin = "bevel";
      for (const mark of marks) {
        context.beginPath();
        mark.trace(context);
        context.globalAlpha = mark.opacity ?? 1;
        if (mark.fill) {
          context.fillStyle = mark.fill;
          context.fill("evenodd");
        }
        if (mark.stroke) {
          context.strokeStyle = mark.stroke;
          context.lineWidth = mark.width ?? 1;
          context.stroke();
        }
      }
    },
    [marks],
  );
  const vectors = () => {
    const id = `marks-${clips++}`;
    const edge = svgElement("clipPath", { id });
    edge.append(svgElement("path", { d: clip ? pathOf(clip) : `M0 0H${width}V${height}H0Z` }));
    const group = svgElement("g", { "clip-path": `url(#${id})`, "stroke-linejoin": "bevel" });
    for (const { trace, fill = "none", stroke = "none", width = 1, opacity = 1 } of marks) {
      const look = { fill, stroke, opacity, "stroke-width": width, "fill-rule": "evenodd" };
      group.append(svgElement("path", { d: pathOf(trace), ...look }));
    }
    return [edge, group];
  };
  return <Canvas width={width} height={height} draw={draw} vectors={vectors} />;
}

/** A line through the corners, which breaks at one that is missing. */
export const through =
  (corners: [number, number][], closed = false) =>
  (pen: Pen) => {
    let down = false;
    for (const [x, y] of corners) {
      const known = Number.isFinite(y);
      if (known && down) pen.lineTo(x, y);
      else if (known) pen.moveTo(x, y);
      down = known;
    }
    if (closed) pen.closePath();
  };
