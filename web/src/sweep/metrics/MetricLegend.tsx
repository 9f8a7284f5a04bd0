import type { Signal } from "@preact/signals";
import { colours, theme } from "../../core/theme";
import { hideTip, showTip } from "../../ui/floating";
import { textWidth } from "../../ui/font";
import { wrapped } from "../../ui/wrap";
import type { Sweep } from "../model";

const INKS = {
  light: {
    higher: [
      "#e8730c",
      "#d1302f",
      "#d9a400",
      "#c2378f",
      "#8c4a1b",
      "#f58f83",
      "#7f1430",
      "#a8935a",
    ],
    lower: ["#2757d6", "#0f9b9b", "#7b61d9", "#58aee8"],
  },
  dark: {
    higher: [
      "#ff9a3d",
      "#f2605c",
      "#efcb45",
      "#ea72bd",
      "#bd8455",
      "#ffbdb0",
      "#c23d5e",
      "#e8dcae",
    ],
    lower: ["#6a9df2", "#35c4bb", "#a892f7", "#9bd6ff"],
  },
};
const DIRECTIONS = { higher: " ↑", lower: " ↓" };
const [LEFT, TOP, ROW, KEY, GAP] = [12, 10, 16, 17, 12];

/** Warm where higher is better, cool where lower is, grey where neither. */
export function metricInks(sweep: Sweep): Map<string, string> {
  const used = { higher: 0, lower: 0 };
  return new Map(
    sweep.data.measures.map(({ key, better }) => {
      if (!better) return [key, colours.value.faint];
      const inks = INKS[theme.value][better];
      return [key, inks[used[better]++ % inks.length]];
    }),
  );
}

/** The metrics that say more than the setting does, wrapped into rows: warm ones, cool ones, then the rest. */
export function legendPlaces(sweep: Sweep, width: number) {
  const items = sweep.data.measures
    .filter(({ key }) =>
      sweep.iterations.some((each) => ![null, each.setting].includes(each.metrics[key] ?? null)),
    )
    .sort((a, b) => (a.better ?? "z").localeCompare(b.better ?? "z"))
    .map((measure) => {
      const text = measure.title + (measure.better ? DIRECTIONS[measure.better] : "");
      const dashes = measure.better ? undefined : "3 2";
      return { ...measure, text, span: KEY + textWidth(text), dashes };
    });
  const spans = items.map(({ span }) => span);
  const { places, lastLine } = wrapped(spans, width - LEFT, GAP);
  return {
    items: places.map(({ x, line }, at) => ({ ...items[at], x: LEFT + x, y: TOP + line * ROW })),
    height: TOP + lastLine * ROW + 7,
  };
}

interface Props {
  legend: ReturnType<typeof legendPlaces>;
  inks: Map<string, string>;
  off: Signal<string[]>;
  stressed: Signal<string | null>;
}

export function MetricLegend({ legend, inks, off, stressed }: Props) {
  return legend.items.map(({ key, title, text, meaning, better, span, x, y, dashes }) => {
    const shown = !off.value.includes(key);
    const toggle = () => {
      off.value = shown ? [...off.value, key] : off.value.filter((each) => each !== key);
    };
    const advice = better ? ` The ${better}, the better.` : "";
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
      <g
        class="legend-item"
        transform={`translate(${x},${y})`}
        opacity={shown ? 1 : 0.4}
        role="button"
        tabindex={0}
        aria-label={title}
        aria-pressed={shown}
        onClick={toggle}
        onKeyDown={(event) => event.key === "Enter" && toggle()}
        onPointerEnter={(event) => {
          stressed.value = key;
          showTip(
            event,
            <p>
              {meaning + advice} Click to {shown ? "hide" : "show"} it.
            </p>,
          );
        }}
        onPointerLeave={() => {
          stressed.value = null;
          hideTip();
        }}
      >
        <rect y={-11} width={span} height={ROW} fill="transparent" />
        <line x2={KEY - 4} y1={-4} y2={-4} stroke={inks.get(key)} stroke-dasharray={dashes} />
        <text x={KEY}>{text}</text>
      </g>
    );
  });
}
