/** Rows as filled outlines, with the same gestures as dots. */
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { colours, select } from "../../core/state";
import { type Frame, overlaps, underPixel } from "../plane/frame";
import { rowsInLoop } from "../plane/lasso";
import { type Mark, Marks, pathOf } from "../plane/Marks";
import { inkOf, LAYER, mixed, type Paint } from "../plane/paint";
import { hover, hoveredRow, type RowActions } from "../plane/Scatter";
import { type Gestures, Surface } from "../plane/Surface";
import { traceLines } from "./backdrop";
import type { Geography, Line } from "./geography";

interface RegionsProps extends RowActions {
  geography: Geography;
  frame: Frame;
  paint: Paint;
  gestures: Gestures;
  /** Whether street tiles lie beneath. */
  translucent: boolean;
  children?: ComponentChildren;
}

/** By the even-odd rule, so that a hole is outside. */
function encloses(rings: Line[], atX: number, atY: number): boolean {
  let inside = false;
  for (const { x, y, bounds } of rings) {
    if (!overlaps(bounds, [atX, atY, atX, atY])) continue;
    for (let [from, to] = [x.length - 1, 0]; to < x.length; from = to++) {
      if (y[from] > atY === y[to] > atY) continue;
      if (atX < x[from] + ((atY - y[from]) * (x[to] - x[from])) / (y[to] - y[from]))
        inside = !inside;
    }
  }
  return inside;
}

export function Regions({ geography, frame, paint, gestures, translucent, ...rest }: RegionsProps) {
  const shown = useMemo(
    () =>
      [...geography.regions]
        .map(([row, rings]) => ({
          row,
          ink: inkOf(paint, row),
          rings: rings.filter((ring) => overlaps(ring.bounds, frame.window)),
        }))
        .filter(({ ink, rings }) => rings.length && ink.layer !== LAYER.hidden)
        .sort((a, b) => a.ink.layer - b.ink.layer),
    [geography, frame, paint],
  );
  const marks = useMemo(() => {
    const width = Math.min(0.8, 0.26 * Math.sqrt(frame.camera.zoom));
    return shown.map(
      ({ ink, rings }): Mark => ({
        trace: (pen) => traceLines(pen, rings, frame.matrix),
        fill: ink.colour,
        stroke:
          ink.layer === LAYER.faded
            ? colours.value.faint
            : mixed(ink.colour, colours.value.surface, 0.7),
        width,
        opacity: translucent ? 0.65 : 1,
      }),
    );
  }, [shown, translucent]);
  const rowAt = (pixel: [number, number]) => {
    const place = underPixel(frame, ...pixel);
    return shown.findLast(({ rings }) => encloses(rings, ...place))?.row ?? null;
  };
  return (
    <>
      <Marks width={frame.width} height={frame.height} marks={marks} />
      <svg class="overlay" width={frame.width} height={frame.height} aria-hidden="true">
        <Outline geography={geography} frame={frame} />
        {rest.children}
      </svg>
      <Surface
        frame={frame}
        gestures={gestures}
        onHover={(at, event) => hover(at && rowAt(at), event, rest.tip)}
        onClick={(at) => rest.onPick(rowAt(at))}
        onLasso={(loop) => select(rowsInLoop(geography.points, frame, paint, loop))}
      />
    </>
  );
}

function Outline({ geography, frame }: { geography: Geography; frame: Frame }) {
  const rings = geography.regions.get(hoveredRow.value ?? -1);
  return rings && <path class="ring" d={pathOf((pen) => traceLines(pen, rings, frame.matrix))} />;
}
