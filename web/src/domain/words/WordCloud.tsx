import { useMemo } from "preact/hooks";
import { count, number } from "../../core/format";
import { colours, theme } from "../../core/state";
import { Facts } from "../../ui/controls";
import { hideTip, showTip } from "../../ui/floating";
import { textWidth } from "../../ui/font";
import { fitted } from "../fitted";
import { mixed } from "../plane/paint";
import { layOut, type PlacedWord, weightAt } from "./layout";
import type { Cloud, Weighting } from "./weights";

interface WordCloudProps {
  name: string;
  colour: string;
  rows: number;
  cloud: Cloud;
  /** Whether it could not be weighted as the others are. */
  odd: boolean;
  box: { x: number; y: number; width: number; height: number };
  lit: boolean;
  onPick(term?: string): void;
}

const HEADING = 24;
const PADDING = 7;
const MEASURES: Record<Weighting, string> = {
  frequency: "occurrences",
  weight: "weight",
  change: "change in weight",
};

export function WordCloud({ name, colour, rows, cloud, odd, box, lit, onPick }: WordCloudProps) {
  const { x, y, width, height } = box;
  const words = useMemo(
    () => layOut(cloud.words, width - 2 * PADDING, height - HEADING - PADDING),
    [cloud, width, height],
  );
  const { text, muted, good, bad } = colours.value;
  const ink = ({ weight, size }: PlacedWord) => {
    if (cloud.weighting === "change") return weight < 0 ? bad : good;
    return size > 13
      ? mixed(colour, text, theme.value === "dark" ? 0.3 : 0.22)
      : mixed(colour, muted, 0.7);
  };
  const detail = odd ? `${cloud.basis} ·  ${count(rows)}` : count(rows);
  const tip = (event: PointerEvent, { term, weight }: PlacedWord) =>
    showTip(
      event,
      <>
        <b>{term}</b>
        <Facts rows={[[MEASURES[cloud.weighting], number(weight)]]} />
        <small>Click to select the rows here that use it</small>
      </>,
    );
  return (
    <g
      class={`cloud ${lit ? "lit" : ""}`}
      aria-label={`Words of ${name}`}
      transform={`translate(${x},${y})`}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the class bar does the same by keyboard */}
      <rect
        class="card"
        x={0.5}
        y={0.5}
        width={width - 1}
        height={height - 1}
        rx={6}
        onClick={() => onPick()}
      />
      <g class="heading" transform="translate(0,16)">
        <rect x={9} y={-9} width={10} height={10} rx={3} fill={colour} />
        <text class="name" x={24}>
          {fitted(name, width - 42 - textWidth(detail), 11, 500)}
        </text>
        <text x={width - 9} text-anchor="end">
          {detail}
        </text>
      </g>
      <g
        class="words"
        text-anchor="middle"
        transform={`translate(${width / 2},${(height + HEADING - PADDING) / 2})`}
      >
        {!words.length && <text>No words</text>}
        {words.map((word) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: the table's search does the same by keyboard
          <text
            x={word.x}
            y={word.y + 0.33 * word.size}
            font-size={word.size}
            font-weight={weightAt(word.size)}
            fill={ink(word)}
            onPointerEnter={(event) => tip(event, word)}
            onPointerLeave={hideTip}
            onClick={() => onPick(word.term)}
          >
            {word.text}
          </text>
        ))}
      </g>
    </g>
  );
}
