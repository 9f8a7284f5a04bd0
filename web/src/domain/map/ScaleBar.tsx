import { tickStep } from "d3-array";
import { number } from "../../core/format";
import type { Frame } from "../plane/frame";
import { degreesText, latitudeAt } from "./geography";

const METRES_PER_DEGREE = 111_195;
const ABOUT_PIXELS = 70;
/** Over more degrees of latitude than this, the scale visibly changes within the map. */
const EVEN_DEGREES = 10;

/** The round distance nearest to a length on the plane, at the latitude of `y`. */
function roundDistance(about: number, y: number, onEarth: boolean) {
  const unit = onEarth ? METRES_PER_DEGREE * Math.cos((latitudeAt(y) * Math.PI) / 180) : 1;
  const distance = tickStep(0, about * unit, 1);
  return { length: distance / unit, text: distanceText(distance, onEarth) };
}

function distanceText(distance: number, onEarth: boolean) {
  if (!onEarth) return `${number(distance)} units`;
  return distance >= 1000 ? `${number(distance / 1000)} km` : `${number(distance)} m`;
}

export function ScaleBar({ frame, onEarth }: { frame: Frame; onEarth: boolean }) {
  const { scale, camera, window } = frame;
  const { length, text } = roundDistance(ABOUT_PIXELS / scale, camera.y, onEarth);

  const uneven = onEarth && latitudeAt(window[3]) - latitudeAt(window[1]) > EVEN_DEGREES;
  return (
    <g class="scale-bar" transform={`translate(12,${frame.height - 10})`}>
      <path d={`M0 -4V0H${length * scale}V-4`} />
      <text class="halo" x={5} y={-6}>
        {text}
        {uneven && ` at ${degreesText(latitudeAt(camera.y), 1, 0)}`}
      </text>
    </g>
  );
}
