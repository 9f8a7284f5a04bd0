/** All that the flows draw, worked out from the sweep and the size of the chart. */
import { computed } from "@preact/signals";
import { pairs } from "d3-array";
import { colours, theme } from "../../core/theme";
import { trace } from "../flows";
import type { Sweep } from "../model";
import { LABELS_HEIGHT } from "../SettingLabels";
import { type Band, bandsBetween, type Stroke } from "./bands";
import { layColumns, type Node, placeAxes } from "./columns";

export type Scene = ReturnType<typeof sceneOf>;

const SCALE_HEIGHT = 18;
const OPACITY = { light: 0.4, dark: 0.46, faded: 0.12, traced: 0.7 };

/** Each part is computed again only when something that it read has changed. */
export function sceneOf(sweep: Sweep, width: number, height: number) {
  const top = LABELS_HEIGHT + 3;
  const bottom = computed(() => height - 6 - (sweep.mode.value === "violins" ? SCALE_HEIGHT : 0));
  const columns = computed(() => layColumns(sweep, top, bottom.value));
  const placing = computed(() => placeAxes(sweep, width));
  const shown = computed(() => placing.value.axes.filter(({ at }) => !sweep.hidden.value.has(at)));
  const xOf = computed(() => new Map(shown.value.map(({ at, x }) => [at, x])));

  const nodeWidth = computed(() => {
    const { step } = placing.value;
    if (sweep.mode.value === "violins") return Math.min(190, step * 0.6);
    if (sweep.mode.value === "dots") return 0;
    return [1.5, 3, 6, 10][[8, 24, 80].filter((least) => step > least).length];
  });

  const allBands = computed(() =>
    pairs(shown.value).flatMap(([left, right]) => {
      const span = [left.x + nodeWidth.value / 2, right.x - nodeWidth.value / 2];
      return bandsBetween(sweep, columns.value, [left.at, right.at], span, trace(sweep));
    }),
  );
  const bands = computed(() => allBands.value.filter(({ count }) => count >= sweep.thinnest.value));

  const colourOf = computed(() => {
    const [ofGroup, { folded }] = [sweep.colourOf.value, colours.value];
    return (node: Node) => (node.folded ? folded : ofGroup(node.groups[0]));
  });

  const strokes = computed(() => {
    const stroke = (band: Band, share: number, opacity: number): Stroke => ({
      band,
      thickness: band.thickness * share,
      colours: [colourOf.value(band.from), colourOf.value(band.to)],
      opacity,
    });
    if (!trace(sweep)) return bands.value.map((band) => stroke(band, 1, OPACITY[theme.value]));
    const traced = bands.value.filter((band) => band.traced);
    return [
      ...bands.value.map((band) => stroke(band, 1, OPACITY.faded)),
      ...traced.map((band) => stroke(band, band.traced / band.count, OPACITY.traced)),
    ];
  });

  return {
    ...{ sweep, width, height, top, bottom, columns, placing, shown, xOf },
    ...{ nodeWidth, allBands, bands, colourOf, strokes },
  };
}

/** The node under a point, or the nearest one that a hand could have meant. */
export function nodeAt(scene: Scene, x: number, y: number): Node | undefined {
  let best: { node: Node; miss: number } | undefined;
  const dots = scene.sweep.mode.value === "dots";
  for (const axis of scene.shown.value) {
    const across = Math.abs(x - axis.x);
    if (across > (dots ? 14 : scene.nodeWidth.value / 2 + 1)) continue;
    for (const node of scene.columns.value.byIteration.get(axis.at)?.nodes ?? []) {
      const down = Math.abs(y - node.y - node.height / 2);
      const miss = (dots ? Math.hypot(across, down) : down) - node.height / 2;
      if (miss < 3 && (!best || miss < best.miss)) best = { node, miss };
    }
  }
  return best?.node;
}
