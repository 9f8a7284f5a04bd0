/** One embedding of the rows, as the embedding view and the tuning's maps draw it. */
import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { number } from "../../core/format";
import { once } from "../../core/once";
import { classes, mutedClasses } from "../../core/state";
import type { ClassColumn } from "../../core/types";
import type { Size } from "../../ui/Chart";
import { Button, bound, Select } from "../../ui/controls";
import {
  type Bounds,
  boundsOf,
  type Camera,
  type Frame,
  type Points,
  useFrame,
} from "../plane/frame";
import { Scatter } from "../plane/Scatter";
import { panAndZoom } from "../plane/Surface";
import { type Fact, RowTip } from "../RowTip";
import { ClassNames } from "./ClassNames";
import { ShadeKey, type Shading, usePaint } from "./shades";

export type Drawn = Points & { bounds: Bounds };

const PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
];

const pair = signal(PAIRS[0]);
const named = signal(true);

const sides = once((_coordinates: Float32Array) => new Map<number[], Drawn>());

/** Two axes of an embedding: for a 3D one, the pair that is chosen. */
export function drawnOf(coordinates: Float32Array, rows: number): Drawn {
  const dimensions = coordinates.length / rows;
  const axes = dimensions > 2 ? pair.value : PAIRS[0];
  const made = sides(coordinates);
  if (!made.has(axes)) {
    const [x, y] = axes.map((axis) =>
      new Float64Array(rows).map((_, row) => coordinates[row * dimensions + axis]),
    );
    made.set(axes, { x, y, bounds: boundsOf({ x, y }) });
  }
  return made.get(axes) as Drawn;
}

export function MapControls({ dimensions }: { dimensions: number }) {
  return (
    <>
      {dimensions > 2 && (
        <Select
          label="Axes"
          {...bound(pair)}
          options={PAIRS.map((axes) => [axes, `${axes[0] + 1} and ${axes[1] + 1} of 3`] as const)}
        />
      )}
      <Button
        label="Name the classes on the map"
        pressed={named.value}
        onClick={() => (named.value = !named.value)}
      >
        Names
      </Button>
    </>
  );
}

interface RowMapProps {
  size: Size;
  points: Points;
  home: Bounds;
  camera: Signal<Camera | null>;
  column: ClassColumn | undefined;
  shading: Shading | undefined;
  onPick(row: number | null): void;
  /** What a click does, if not select the class. */
  action?: string;
  facts?(row: number): Fact[];
  children?(frame: Frame): ComponentChildren;
}

export function RowMap({
  size,
  points,
  home,
  camera,
  column,
  shading,
  onPick,
  action,
  facts,
  children,
}: RowMapProps) {
  const frame = useFrame(home, camera.value, size);
  const paint = usePaint(column, shading, points.x.length);
  const tip = (row: number) => {
    const shade: Fact[] =
      shading && !shading.time ? [[shading.title, number(shading.values[row])]] : [];
    const all = new Map([...shade, ...(facts?.(row) ?? [])]);
    return <RowTip row={row} column={column} facts={[...all]} action={action} />;
  };
  return (
    <Scatter {...{ points, frame, paint, tip, onPick }} gestures={panAndZoom(frame, camera)}>
      {column && named.value && (
        <ClassNames
          {...{ points, frame, column }}
          hidden={column === classes.value ? mutedClasses.value : undefined}
        />
      )}
      {shading && <ShadeKey shading={shading} height={frame.height} />}
      {children?.(frame)}
    </Scatter>
  );
}
