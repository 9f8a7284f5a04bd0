import { max } from "d3-array";
import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { Axis } from "../../ui/Axis";
import { Chart, type Size } from "../../ui/Chart";
import type { Sweep } from "../model";
import type { Group } from "../types";

interface Props {
  sweep: Sweep;
  group: Group;
  /** Evenly spaced percentiles of the distance to the centre, by group. */
  profiles: Record<number, Float32Array | undefined>;
}

const MOST_OTHERS = 60;

export function DistanceProfile({ sweep, group, profiles }: Props) {
  const own = profiles[group.group];
  if (!own?.some((distance) => distance > 0)) return null;
  const others = Object.values(profiles).slice(0, MOST_OTHERS) as Float32Array[];
  const unit = sweep.data.can.terms ? "cosine" : sweep.data.unit;
  const draw = ({ width, height }: Size) => {
    const x = scaleLinear([0, 1.25 * (max(own) ?? 1)], [38, width - 14]);
    const y = scaleLinear([0, 100], [height - 34, 8]);
    const curve = (profile: Float32Array) =>
      line<number>(x, (_, at) => y((100 * at) / (profile.length - 1)))([...profile]) ?? "";
    return (
      <svg width={width} height={height} aria-label="Share of rows within each distance">
        <Axis
          scale={y}
          side="left"
          at={38}
          grid={width - 52}
          ticks={[0, 50, 100]}
          format={(share) => `${share}%`}
        />
        <Axis scale={x} side="bottom" at={height - 34} title={`Distance to the centre (${unit})`} />
        <g class="curves">
          {others.map((profile) => (
            <path class="other-profile" d={curve(profile)} />
          ))}
          <path class="own-profile" stroke={sweep.colourOf.value(group)} d={curve(own)} />
        </g>
      </svg>
    );
  };
  return (
    <section class="stack">
      <h3 class="spread">
        Rows within each distance <small>other groups in grey</small>
      </h3>
      <Chart label="Distance profile" height={130}>
        {draw}
      </Chart>
    </section>
  );
}
