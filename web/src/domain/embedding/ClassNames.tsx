/** Names each class on its own rows, or beside them with a line. One that is mixed gets no name. */
import { least } from "d3-array";
import { useMemo } from "preact/hooks";
import type { ClassColumn } from "../../core/types";
import { textWidth } from "../../ui/font";
import { fitted } from "../fitted";
import type { Frame, Points } from "../plane/frame";
import { crowdOf } from "./crowd";

const MOST_NAMED = 40;
const WIDEST = 130;
const LINE_HEIGHT = 13;
const CAPTION_HEIGHT = 30;
const LEAST_PURITY = 0.5;
/** Of the rows under a name that has no line, this share must be its own. */
const OWN_UNDER = 0.8;
/** A name may hide this share of its class. */
const MOST_HIDDEN = 0.6;
const REACHES = [10, 20, 34, 52, 76];
const TURNS = [6, 2, 0, 4, 7, 5, 1, 3].map((eighth) => (eighth * Math.PI) / 4);

interface ClassNamesProps {
  points: Points;
  frame: Frame;
  column: ClassColumn;
  hidden?: ReadonlySet<number>;
}

interface Name {
  text: string;
  x: number;
  y: number;
  half: number;
  leader?: string;
}

function namesOf({ points, frame, column, hidden }: ClassNamesProps): Name[] {
  const { items } = column;
  const wanted = [...items.keys()]
    .filter((at) => !items[at].noise && !hidden?.has(at))
    .sort((a, b) => items[b].count - items[a].count)
    .slice(0, MOST_NAMED);
  const crowd = crowdOf(points, column, frame, wanted);
  const named: Name[] = [];
  for (const at of wanted) {
    const heart = crowd.heartOf(at);
    if (!heart || heart.purity < LEAST_PURITY) continue;
    const text = fitted(items[at].name, WIDEST, 11, 500);
    const half = textWidth(text, 11, 500) / 2 + 3;
    const free = ({ x, y }: Name) =>
      Math.min(x - half, frame.width - half - x, y - CAPTION_HEIGHT, frame.height - 7 - y) >= 0 &&
      named.every(
        (other) =>
          Math.abs(other.y - y) >= LINE_HEIGHT || Math.abs(other.x - x) >= other.half + half,
      );
    const under = ({ x, y }: Name) => crowd.under(at, x, y, half, LINE_HEIGHT / 2);
    const upon = { text, half, x: heart.x, y: heart.y };
    const { own, all } = under(upon);
    if (free(upon) && own >= OWN_UNDER * all && own <= MOST_HIDDEN * heart.rows) {
      named.push(upon);
      continue;
    }
    const beside = REACHES.flatMap((reach) =>
      TURNS.map((turn): Name => {
        const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
        const [x, y] = [heart.x + reach * cos, heart.y + reach * sin];
        const leader = `M${heart.x} ${heart.y}L${x} ${y}`;
        return { text, half, leader, x: x + half * Math.round(cos), y: y + 6 * Math.round(sin) };
      }),
    );
    const best = least(beside.filter(free), (name) => under(name).all);
    if (best) named.push(best);
  }
  return named;
}

export function ClassNames(props: ClassNamesProps) {
  const { points, frame, column, hidden } = props;
  const named = useMemo(() => namesOf(props), [points, frame, column, hidden]);
  return (
    <g class="class-names" text-anchor="middle">
      {named.map(({ text, x, y, leader }) => (
        <g>
          {leader && <path class="leader" d={leader} />}
          <text class="halo" x={x} y={y} dy="0.32em">
            {text}
          </text>
        </g>
      ))}
    </g>
  );
}
