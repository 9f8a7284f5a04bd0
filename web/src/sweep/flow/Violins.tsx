/** Violins lie on their side: scores run from 0 at the left to 1 at the right. */

import { max } from "d3-array";
import { format } from "d3-format";
import type { Curves } from "#answers";
import { Facts } from "../../ui/controls";
import type { Sweep } from "../model";
import type { Group } from "../types";
import { type Column, isNoise } from "./columns";
import type { Scene } from "./scene";

type Score = "membership" | "outlier";

/** The narrow spike of a tiny group is clipped, so that it does not flatten all the others. */
const FEWEST_TO_SET_SCALE = 10;

export const violinsOf = (sweep: Sweep) => sweep.extra("violins");

/** The scores that are drawn, each with how far it reaches above and below the middle. */
export function halves(sweep: Sweep): [Score, number, number][] {
  const mode = sweep.violinMode.value;
  if (mode === "membership" || mode === "outlier") return [[mode, 1, 1]];
  const overlaid = Number(mode === "overlaid");
  return [
    ["membership", 1, overlaid],
    ["outlier", overlaid, 1],
  ];
}

/** The one density that fills a violin's height, for every group on show. */
function fullDensity({ sweep, columns }: Scene, violins: Record<Score, Curves>): number {
  const nodes = [...columns.value.byIteration.values()].flatMap((column) => column.nodes);
  const groups = nodes
    .filter((node) => !node.folded && !isNoise(node))
    .map((node) => node.groups[0]);
  const large = groups.filter((group) => group.size >= FEWEST_TO_SET_SCALE);
  const peak = (group: Group) =>
    max(halves(sweep), ([score]) => violins[score].peaks[group.pooled]);
  return max(large.length ? large : groups, peak) || 1;
}

export function ViolinColumn({ scene, column }: { scene: Scene; column: Column }) {
  const { sweep } = scene;
  const violins = violinsOf(sweep);
  const [width, left] = [scene.nodeWidth.value, -scene.nodeWidth.value / 2];
  const tab = Math.min(4, width / 8);
  const x = (score: number) => left + tab + 2 + score * (width - 2 * tab - 4);
  const full = violins ? fullDensity(scene, violins) : 1;

  const shape = (group: Group, reach: number, [score, up, down]: [Score, number, number]) => {
    const { points, curves, peaks, quartiles } = (violins as Record<Score, Curves>)[score];
    const { pooled } = group;
    const heights = Array.from(curves.subarray(pooled * points, (pooled + 1) * points), (level) =>
      Math.min(reach, (reach * level * peaks[pooled]) / (255 * full)),
    );
    const edge = (side: number) =>
      heights.map(
        (height, at) => `${x(at / (points - 1)).toFixed(1)},${(side * height).toFixed(2)}`,
      );
    const tick = (index: number) => {
      const value = quartiles[3 * pooled + index];
      const height = Math.max(index === 1 ? 4 : 2.5, heights[Math.round(value * (points - 1))]);
      return `M${x(value)},${-up * height}V${down * height}`;
    };
    return (
      <g class={`violin ${score}`}>
        <path class="density" d={`M${[...edge(-up), ...edge(down).reverse()].join("L")}Z`} />
        <path class="quartiles" d={tick(0) + tick(2)} />
        <path class="median" d={tick(1)} />
      </g>
    );
  };

  return (
    <>
      {column.nodes.map((node) => {
        const { y, height, groups } = node;
        const [plain, fill] = [node.folded || isNoise(node), scene.colourOf.value(node)];
        return (
          <g aria-label={node.folded ? "folded" : groups[0].id} class="node">
            <rect
              class={plain ? "" : "violin-bed"}
              x={left}
              y={y}
              width={width}
              height={height}
              rx={2}
              fill={fill}
            />
            {[left, -left - tab].map((edge) => (
              <rect x={edge} y={y} width={tab} height={height} fill={fill} />
            ))}
            {violins && !plain && groups[0].size > 0 && (
              <g transform={`translate(0,${y + height / 2})`}>
                {halves(sweep).map((half) => shape(groups[0], height / 2, half))}
              </g>
            )}
          </g>
        );
      })}
      {width > 44 &&
        [0, 0.5, 1].map((score) => (
          <g transform={`translate(${x(score)},${scene.bottom.value})`}>
            <line class="scale-tick" y1={2} y2={5} />
            <text y={16} text-anchor="middle">
              {score}
            </text>
          </g>
        ))}
    </>
  );
}

/** The quartiles behind a violin. */
export function ViolinTip({ sweep, group }: { sweep: Sweep; group: Group }) {
  const violins = sweep.mode.value === "violins" && group.pooled >= 0 && violinsOf(sweep);
  if (!violins) return null;
  const rows = halves(sweep).map(([score]): [string, string] => {
    const at = 3 * group.pooled;
    const [low, median, high] = Array.from(
      violins[score].quartiles.slice(at, at + 3),
      format(".2f"),
    );
    return [`Median ${score}`, `${median} (quartiles ${low} to ${high})`];
  });
  return <Facts rows={rows} />;
}
