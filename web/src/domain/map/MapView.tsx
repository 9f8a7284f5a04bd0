import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { colours, perRows } from "../../core/state";
import type { ClassColumn } from "../../core/types";
import { Chart, type Size } from "../../ui/Chart";
import { Button, bound, Empty, Segmented } from "../../ui/controls";
import { Panel } from "../../ui/Panel";
import { BesideControl, Caption, Panes } from "../Beside";
import { type Camera, cornersOf, useFrame } from "../plane/frame";
import { Marks, through } from "../plane/Marks";
import { useClassPaint } from "../plane/paint";
import { Scatter } from "../plane/Scatter";
import { panAndZoom } from "../plane/Surface";
import { RowTip, selectClassOf } from "../RowTip";
import { backdropMarks } from "./backdrop";
import { GraticuleLabels, graticuleMarks, graticuleOf } from "./Graticule";
import { type Geography, geography, placeText } from "./geography";
import { MapNotes } from "./MapNotes";
import { Regions } from "./Regions";
import { ScaleBar } from "./ScaleBar";
import { Tiles } from "./Tiles";

/** The cube's floor follows it. Rounds over the same rows share it. */
export const mapCamera = perRows<Camera | null>(null);

/** The size at which the map was last drawn, which settles what its camera sees. */
export const mapSize = signal<Size>({ width: 1, height: 1 });

const streets = signal(false);
const asRegions = signal(true);

const HINT =
  "Each row at its place. Groups that hold together on the map, or that lose rows only at their " +
  "edges, are likely to be real. Drag to pan, scroll to zoom, shift and drag to select.";

export function MapView() {
  const found = geography();
  const tools = (
    <>
      <BesideControl />
      {found?.ownPlaces && found.regions.size > 0 && (
        <Segmented
          label="Draw rows as"
          {...bound(asRegions)}
          options={[
            [true, "Regions"],
            [false, "Points"],
          ]}
        />
      )}
      {found?.onEarth && found.tiles && (
        <Button
          label={`Fetch street tiles from ${found.tiles.split("/")[2]}, which then learns the area that you look at`}
          pressed={streets.value}
          onClick={() => (streets.value = !streets.value)}
        >
          Streets
        </Button>
      )}
    </>
  );
  return (
    <Panel
      legend
      title="Map"
      hint={HINT}
      tools={tools}
      footer={
        found && (
          <MapNotes
            found={found}
            camera={mapCamera()}
            regions={drawsRegions(found)}
            coasts={found.onEarth && !tilesOf(found)}
          />
        )
      }
    >
      {!found && <Empty busy />}
      {found?.located === 0 && <Empty>None of these rows has a place.</Empty>}
      {found && found.located > 0 && (
        <Panes>
          {(column, caption) => (
            <Chart label={`Map of ${column?.title ?? "the rows"}`}>
              {(size) => <Layers found={found} size={size} column={column} caption={caption} />}
            </Chart>
          )}
        </Panes>
      )}
    </Panel>
  );
}

const drawsRegions = ({ regions, ownPlaces }: Geography) =>
  regions.size > 0 && (asRegions.value || !ownPlaces);

const tilesOf = ({ tiles, onEarth }: Geography) => (streets.value && onEarth ? tiles : null);

interface LayersProps {
  found: Geography;
  size: Size;
  column: ClassColumn | undefined;
  caption?: string;
}

function Layers({ found, size, column, caption }: LayersProps) {
  const camera = mapCamera();
  const frame = useFrame(found.home, camera.value, size);
  useEffect(() => {
    mapSize.value = size;
  }, [size]);
  const paint = useClassPaint(column, found.points.x.length);
  const tiles = tilesOf(found);
  const lines = graticuleOf(frame, found.onEarth);
  const backdrop = useMemo(() => {
    const edge = found.backdrops.at(-1)?.window;
    const clip = edge && through(cornersOf(edge, frame.matrix), true);
    const earth = clip ? backdropMarks(found, frame.window, frame.matrix, clip) : [];
    return { clip, marks: [...earth, ...graticuleMarks(lines, frame, colours.value.line)] };
  }, [found, frame, colours.value]);
  const shared = {
    frame,
    paint,
    gestures: panAndZoom(frame, camera),
    onPick: (row: number | null) => selectClassOf(column, row),
    tip: (row: number) => (
      <RowTip
        row={row}
        column={column}
        facts={found.ownPlaces ? [["place", placeText(found, row)]] : []}
      />
    ),
    children: (
      <>
        {!tiles && <GraticuleLabels lines={lines} frame={frame} />}
        <Caption>{caption}</Caption>
        <ScaleBar frame={frame} onEarth={found.onEarth} />
        {tiles && (
          <text class="halo" x={frame.width - 8} y={frame.height - 8} text-anchor="end">
            © {tiles.includes("openstreetmap") ? "OpenStreetMap contributors" : tiles.split("/")[2]}
          </text>
        )}
      </>
    ),
  };
  return (
    <>
      {tiles ? <Tiles frame={frame} template={tiles} /> : <Marks {...size} {...backdrop} />}
      {drawsRegions(found) ? (
        <Regions geography={found} translucent={tiles !== null} {...shared} />
      ) : (
        <Scatter points={found.points} {...shared} />
      )}
    </>
  );
}
