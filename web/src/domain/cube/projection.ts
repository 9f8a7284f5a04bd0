/** The space-time cube seen from a direction: places across, time upward, without perspective. */
import type { Bounds, Matrix, Points } from "../plane/frame";

interface Direction {
  /** Radians about the time axis. */
  turn: number;
  /** Radians above the floor. */
  tilt: number;
}

export interface Cube {
  floor: Bounds;
  /** The times at the floor and at the lid. */
  span: [number, number];
  direction: Direction;
}

/** The floor's diagonal runs from -1 to 1, and time from -HALF_HEIGHT to HALF_HEIGHT. */
const HALF_HEIGHT = 0.82;

/** All that the cube can cover, from any direction at this tilt. */
export function reachOf({ tilt }: Direction): Bounds {
  const up = HALF_HEIGHT * Math.cos(tilt) + Math.sin(tilt);
  return [-1.02, -up, 1.02, up];
}

function axesOf({ floor: [left, bottom, right, top], span, direction: { turn, tilt } }: Cube) {
  const unit = 2 / Math.hypot(right - left, top - bottom);
  return {
    middleX: (left + right) / 2,
    middleY: (bottom + top) / 2,
    middleTime: (span[0] + span[1]) / 2,
    cosTurn: unit * Math.cos(turn),
    sinTurn: unit * Math.sin(turn),
    rise: (2 * HALF_HEIGHT) / (span[1] - span[0]),
    cosTilt: Math.cos(tilt),
    sinTilt: Math.sin(tilt),
  };
}

/** Takes places at one time to pixels, given the matrix of the frame that shows the cube. */
export function sliceAt(cube: Cube, time: number, [scale, , , , shiftX, shiftY]: Matrix): Matrix {
  const { middleX, middleY, middleTime, cosTurn, sinTurn, rise, cosTilt, sinTilt } = axesOf(cube);
  const [a, c] = [scale * cosTurn, -scale * sinTurn];
  const [b, d] = [-scale * sinTurn * sinTilt, -scale * cosTurn * sinTilt];
  const up = scale * (time - middleTime) * rise * cosTilt;
  return [a, b, c, d, shiftX - a * middleX - c * middleY, shiftY - b * middleX - d * middleY - up];
}

/** The rows within the cube and within `shown`, and how near each is to the eye. */
export function project(cube: Cube, places: Points, times: Float64Array, shown: [number, number]) {
  const { middleX, middleY, middleTime, cosTurn, sinTurn, rise, cosTilt, sinTilt } = axesOf(cube);
  const [left, bottom, right, top] = cube.floor;
  const [from, until] = shown;
  const [x, y] = [new Float64Array(times.length), new Float64Array(times.length)];
  const nearness = new Uint8Array(times.length);
  const levels = 127 / Math.hypot(1, HALF_HEIGHT);
  let inside = 0;
  for (let row = 0; row < times.length; row++) {
    const east = places.x[row];
    const north = places.y[row];
    const time = times[row];
    if (
      !(
        east >= left &&
        east <= right &&
        north >= bottom &&
        north <= top &&
        time >= from &&
        time < until
      )
    ) {
      x[row] = Number.NaN;
      continue;
    }
    const away = (east - middleX) * sinTurn + (north - middleY) * cosTurn;
    const height = (time - middleTime) * rise;
    x[row] = (east - middleX) * cosTurn - (north - middleY) * sinTurn;
    y[row] = height * cosTilt + away * sinTilt;
    nearness[row] = 128 + levels * (height * sinTilt - away * cosTilt);
    inside++;
  }
  return { points: { x, y }, nearness, inside };
}
