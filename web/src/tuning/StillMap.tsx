/** A trial's map without gestures, for the timeline and the summary. */
import { useMemo } from "preact/hooks";
import { colours } from "../core/state";
import type { ClassColumn } from "../core/types";
import { ClassNames } from "../domain/embedding/ClassNames";
import type { Drawn } from "../domain/embedding/RowMap";
import { DotLayer } from "../domain/plane/DotLayer";
import { useFrame, withRoom } from "../domain/plane/frame";
import { gather } from "../domain/plane/gather";
import { plainPaint } from "../domain/plane/paint";
import type { Size } from "../ui/Chart";

interface StillMapProps {
  points: Drawn;
  size: Size;
  column: ClassColumn | undefined;
  named?: boolean;
}

export function StillMap({ points, size, column, named }: StillMapProps) {
  const frame = useFrame(named ? withRoom(points.bounds) : points.bounds, null, size);
  const dots = useMemo(
    () => gather(points, frame, plainPaint(column, points.x.length)),
    [points, frame, column, colours.value],
  );
  return (
    <>
      <DotLayer dots={dots} />
      {named && column && (
        <svg {...size} aria-label="Names of the classes">
          <ClassNames {...{ points, frame, column }} />
        </svg>
      )}
    </>
  );
}
