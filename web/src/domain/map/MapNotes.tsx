/** What the map draws and leaves out, with links that bring rows into view. */
import type { Signal } from "@preact/signals";
import { counted } from "../../core/format";
import { once } from "../../core/once";
import { classes, rowsOf, selection, shownRows } from "../../core/state";
import { Coverage } from "../Coverage";
import { type Bounds, boundsOf, type Camera, cameraOn, union } from "../plane/frame";
import type { Geography } from "./geography";

const CLOSEST_ZOOM = 200;

const farRows = once(({ points: { x, y }, home: [left, bottom, right, top] }: Geography) => {
  const slack = 1e-4 * (right - left + top - bottom);
  const far = (value: number, low: number, high: number) =>
    value < low - slack || value > high + slack;
  return x.reduce(
    (sum, _, row) => sum + Number(far(x[row], left, right) || far(y[row], bottom, top)),
    0,
  );
});

function boundsOfRows({ points, regions }: Geography, rows: Uint8Array): Bounds {
  const [x, y] = [points.x, points.y].map((axis) => axis.filter((_, row) => rows[row]));
  const rings = [...regions].flatMap(([row, lines]) => (rows[row] ? lines : []));
  return rings.reduce((all, ring) => union([all, ring.bounds]), boundsOf({ x, y }));
}

interface MapNotesProps {
  found: Geography;
  camera: Signal<Camera | null>;
  regions: boolean;
  /** Whether the coasts are drawn, and so need their credit. */
  coasts: boolean;
}

export function MapNotes({ found, camera, regions, coasts }: MapNotesProps) {
  const rows = found.points.x.length;
  const missing = rows - (regions ? found.regions.size : found.located);
  const column = classes.value;
  const classed = column?.items.reduce((sum, item) => sum + item.count, 0) ?? rows;
  const some = selection.value || shownRows.value || classed < rows;
  const show = (event: Event, bounds: Bounds) => {
    const chart = (event.currentTarget as Element).closest(".panel")?.querySelector(".chart");
    if (!chart) return;
    const wanted = cameraOn(bounds, found.home, chart.getBoundingClientRect());
    if (bounds.every(Number.isFinite))
      camera.value = { ...wanted, zoom: Math.min(wanted.zoom, CLOSEST_ZOOM) };
  };
  const zoom = (event: Event) => {
    const flagged =
      selection.value ?? shownRows.value ?? (column && rowsOf(column, (at) => at >= 0));
    if (flagged) show(event, boundsOfRows(found, flagged));
  };
  return (
    <>
      <Coverage rows={rows} thing={regions ? "region" : "row"} />
      {missing > 0 && (
        <span>
          {counted(missing, "row")} with no {regions ? "outline" : "place"}
        </span>
      )}
      {some && (
        <button type="button" class="link" onClick={zoom}>
          Zoom to {selection.value ? "the selection" : "them"}
        </button>
      )}
      {!some && !camera.value && farRows(found) > 0 && (
        <button type="button" class="link" onClick={(event) => show(event, found.extent)}>
          Show {counted(farRows(found), "far row")} too
        </button>
      )}
      {coasts && <span class="credit">Natural Earth</span>}
    </>
  );
}
