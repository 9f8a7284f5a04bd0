import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { counted } from "../../core/format";
import { classes, colours, perRound, round } from "../../core/state";
import { Chart, type Size } from "../../ui/Chart";
import { Empty } from "../../ui/controls";
import { Panel } from "../../ui/Panel";
import { Coverage } from "../Coverage";
import { type Geography, geography, placeText } from "../map/geography";
import { mapCamera, mapSize } from "../map/MapView";
import { type Bounds, type Camera, frameOf, homeCamera, useFrame } from "../plane/frame";
import { Marks } from "../plane/Marks";
import { useClassPaint } from "../plane/paint";
import { Scatter } from "../plane/Scatter";
import { type Gestures, zoomedBy } from "../plane/Surface";
import { RowTip, selectClassOf } from "../RowTip";
import {
  type Interval,
  intervalName,
  type Periods,
  periodsOf,
  type Times,
  times,
  usualUnit,
} from "../time/periods";
import { CageLabels, floorMarks, wallMarks } from "./Cage";
import { type Cube, project, reachOf } from "./projection";
import { TimeFilter } from "./TimeFilter";

const START = { turn: -0.5, tilt: 0.42 };
const RADIANS_PER_PIXEL = 0.008;
const NARROWEST_FLOOR = 0.5;
/** Room on the left for the names of times, in the units of the cube. */
const AXIS_ROOM = 0.16;

const direction = signal(START);
const timeFilter = perRound<Interval | null>(null);

const HINT =
  "Places lie across and time runs upward, so a lasting group is a column and a brief one a " +
  "disc. Drag to turn, shift and drag to select. Drag along the bars below to filter by time. " +
  "The floor shows the area that the map is zoomed to.";

function floorOf(home: Bounds, moved: Camera | null): Bounds {
  if (moved) return frameOf(home, moved, mapSize.value).window;
  const { x, y } = homeCamera(home);
  const sides = [home[2] - home[0], home[3] - home[1]];
  const [across, up] = sides.map(
    (side) => 0.51 * Math.max(side, NARROWEST_FLOOR * Math.max(...sides)),
  );
  return [x - across, y - up, x + across, y + up];
}

export function CubeView() {
  const [found, when] = [geography(), times()];
  const usable = found?.located && when && when.missing < when.values.length;
  return usable ? (
    <Loaded found={found} when={when} periods={periodsOf(when)(usualUnit(when))} />
  ) : (
    <Panel title="Space-time cube">
      {found && when ? (
        <Empty>None of these rows has both a place and a time.</Empty>
      ) : (
        <Empty busy />
      )}
    </Panel>
  );
}

function Loaded({ found, when, periods }: { found: Geography; when: Times; periods: Periods }) {
  const [filter, camera, { edges }] = [timeFilter(), mapCamera().value, periods];
  const interval = filter.value;
  const cube = useMemo(
    (): Cube => ({
      floor: floorOf(found.home, camera),
      span: [edges[0], edges[edges.length - 1]],
      direction: direction.value,
    }),
    [found, camera, mapSize.value, periods, direction.value],
  );
  const shown: Cube["span"] | null = interval && [edges[interval[0]], edges[interval[1] + 1]];
  const seen = useMemo(
    () => project(cube, found.points, when.values, shown ?? cube.span),
    [cube, interval],
  );
  const rows = when.values.length;
  const footer = (
    <>
      <Coverage rows={rows} />
      {seen.inside < rows && <span>{counted(seen.inside, "row")} in the cube</span>}
      {interval ? (
        <button
          type="button"
          class="link"
          title="Show all times"
          onClick={() => (filter.value = null)}
        >
          {intervalName(periods, interval)} ×
        </button>
      ) : (
        <span class="credit">Drag along the bars to filter</span>
      )}
    </>
  );
  return (
    <Panel legend title="Space-time cube" hint={HINT} footer={footer}>
      <Chart label={`Space-time cube of ${classes.value?.title ?? "the rows"}`}>
        {(size) => <Layers {...{ size, found, cube, seen, shown }} />}
      </Chart>
      <TimeFilter
        periods={periods}
        interval={interval}
        onChange={(next) => (filter.value = next)}
      />
    </Panel>
  );
}

interface LayersProps {
  size: Size;
  found: Geography;
  cube: Cube;
  seen: ReturnType<typeof project>;
  shown: Cube["span"] | null;
}

function Layers({ size, found, cube, seen, shown }: LayersProps) {
  const [left, ...others] = reachOf(cube.direction);
  const frame = useFrame([left - AXIS_ROOM, ...others], null, size);
  const column = classes.value;
  const paint = useClassPaint(column, seen.nearness.length);
  const [floor, walls] = useMemo(
    () => [floorMarks(cube, frame, found), wallMarks(cube, frame)] as const,
    [cube, frame, colours.value],
  );
  const camera = mapCamera();
  const gestures: Gestures = {
    drag(across, down) {
      const { turn, tilt } = direction.value;
      direction.value = {
        turn: turn + across * RADIANS_PER_PIXEL,
        tilt: Math.max(0.01, Math.min(Math.PI / 2, tilt + down * RADIANS_PER_PIXEL)),
      };
    },
    zoom(factor) {
      const from = camera.value ?? homeCamera(found.home);
      camera.value = { ...from, zoom: zoomedBy(from.zoom, factor) };
    },
    reset() {
      direction.value = START;
      camera.value = null;
    },
  };
  const [x, y] = round.value?.place ?? [];
  const sides = found.onEarth
    ? ["south", "east", "north", "west"]
    : [`low ${y}`, `high ${x}`, `high ${y}`, `low ${x}`];
  return (
    <>
      <Marks {...size} {...floor} />
      <Marks {...size} marks={walls} />
      <Scatter
        points={seen.points}
        nearness={seen.nearness}
        {...{ frame, paint, gestures }}
        onPick={(row) => selectClassOf(column, row)}
        tip={(row) => (
          <RowTip row={row} column={column} facts={[["place", placeText(found, row)]]} />
        )}
      >
        <CageLabels {...{ cube, frame, sides, shown }} />
      </Scatter>
    </>
  );
}
