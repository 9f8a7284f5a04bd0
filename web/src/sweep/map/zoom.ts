import { max } from "d3-array";
import type { Size } from "../../ui/Chart";
import { flowsOf } from "../flows";
import type { Sweep } from "../model";
import type { Group } from "../types";
import type { Dot, Zoom } from "./places";

export const NO_ZOOM: Zoom = { k: 1, x: 0, y: 0 };

const MOST_ZOOM = 60;
const WEB_ZOOM = { least: 2, most: 10 };

export function zoomed(old: Zoom, [x, y]: number[], factor: number): Zoom {
  const k = Math.min(MOST_ZOOM, old.k * factor);
  if (k <= 1) return NO_ZOOM;
  return { k, x: x - ((x - old.x) * k) / old.k, y: y - ((y - old.y) * k) / old.k };
}

/** From no zoom, centres on a group, as close as still shows the groups that it trades rows with. */
export function zoomToWeb(
  sweep: Sweep,
  group: Group,
  dots: Map<Group, Dot>,
  { width, height }: Size,
): Zoom {
  const own = dots.get(group) as Dot;
  const others = [...flowsOf(sweep, group, -1), ...flowsOf(sweep, group, 1)]
    .flatMap(({ from, to }) => [from, to])
    .flatMap((each) => (each.pooled >= 0 && dots.get(each)) || []);
  const reach = max(others, ({ x, y }) =>
    Math.max(Math.abs(x - own.x) / width, Math.abs(y - own.y) / height),
  );
  const k = Math.min(WEB_ZOOM.most, Math.max(WEB_ZOOM.least, 0.42 / (reach ?? 0)));
  return { k, x: width / 2 - k * own.x, y: height / 2 - k * own.y };
}
