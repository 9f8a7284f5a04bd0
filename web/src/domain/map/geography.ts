/** The round's places, outlines and coasts on one plane: Web Mercator, in degrees. */
import type { Places } from "#answers";
import { answer } from "../../core/answers";
import { once } from "../../core/once";
import { round } from "../../core/state";
import type { RoundInfo } from "../../core/types";
import { type Bounds, boundsOf, fromPairs, type Points } from "../plane/frame";

export interface Line extends Points {
  bounds: Bounds;
}

interface Backdrop {
  window: Bounds;
  land: Line[];
  borders: Line[];
}

export interface Geography {
  points: Points;
  /** How many rows have a place. */
  located: number;
  onEarth: boolean;
  ownPlaces: boolean;
  /** The rings of each row that has any. */
  regions: Map<number, Line[]>;
  home: Bounds;
  extent: Bounds;
  /** Finest first. */
  backdrops: Backdrop[];
  tiles: string | null;
}

const RADIANS = Math.PI / 180;
/** The poles lie at infinity. */
const FARTHEST_LATITUDE = 89;
/** What a map of a single place shows around it. */
const LEAST_REACH = 0.005;

export function mercator(latitude: number): number {
  const within = Math.max(-FARTHEST_LATITUDE, Math.min(FARTHEST_LATITUDE, latitude));
  return Math.atanh(Math.sin(within * RADIANS)) / RADIANS;
}

export const latitudeAt = (y: number) => Math.asin(Math.tanh(y * RADIANS)) / RADIANS;

export const hasPlaces = ({ place, shapes }: RoundInfo) => place.length > 0 || shapes;

function linesOf(pairs: Float32Array): Line[] {
  const { x, y } = fromPairs(pairs, mercator);
  const lines: Line[] = [];
  for (let [start, end] = [0, 0]; end < x.length; end++) {
    if (!Number.isNaN(x[end])) continue;
    const line = { x: x.subarray(start, end), y: y.subarray(start, end) };
    lines.push({ ...line, bounds: boundsOf(line) });
    start = end + 1;
  }
  return lines;
}

const read = once(({ rows: given, backdrops, tiles }: Places): Geography => {
  const up = given.on_earth ? mercator : (y: number) => y;
  const projected = ([a, b, c, d]: Bounds): Bounds => [a, up(b), c, up(d)];
  const widened = ([a, b, c, d]: Bounds): Bounds => {
    const reach = a === c && b === d ? LEAST_REACH : 0;
    return [a - reach, b - reach, c + reach, d + reach];
  };
  const points = fromPairs(given.places, up);
  const regions = new Map<number, Line[]>();
  for (const [at, ring] of linesOf(given.outlines?.rings ?? new Float32Array()).entries()) {
    const row = given.outlines?.rows[at] as number;
    if (!regions.get(row)?.push(ring)) regions.set(row, [ring]);
  }
  return {
    points,
    located: points.x.reduce((sum, x) => sum + Number(!Number.isNaN(x)), 0),
    onEarth: given.on_earth,
    ownPlaces: given.own_places,
    regions,
    home: widened(projected(given.home ?? [0, 0, 0, 0])),
    extent: widened(boundsOf(points)),
    backdrops: backdrops.map(({ window, land, borders }) => ({
      window: projected(window),
      land: linesOf(land),
      borders: linesOf(borders),
    })),
    tiles,
  };
});

export function geography(): Geography | undefined {
  const given = answer("places", { round: round.value?.number });
  return given && read(given);
}

/** A longitude (axis 0) or a latitude (1), such as 0.13° W. */
export function degreesText(value: number, axis: 0 | 1, decimals: number): string {
  const within = Number((value - 360 * Math.round(value / 360)).toFixed(decimals));
  const side = within % 180 ? ` ${["EW", "NS"][axis][Number(within < 0)]}` : "";
  return `${Math.abs(within)}°${side}`;
}

export function placeText({ points, onEarth }: Geography, row: number): string {
  const [x, y] = [points.x[row], points.y[row]];
  if (!onEarth) return [x, y].map((each) => Number(each.toPrecision(7))).join(", ");
  return `${degreesText(latitudeAt(y), 1, 4)}, ${degreesText(x, 0, 4)}`;
}
