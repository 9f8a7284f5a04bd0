import { signal } from "@preact/signals";
import { useMemo, useRef, useState } from "preact/hooks";
import type { TermCounts } from "#answers";
import { answer, optional } from "../../core/answers";
import { counted } from "../../core/format";
import {
  classes,
  colours,
  hoveredClass,
  mutedClasses,
  round,
  rowsOf,
  select,
  selectedCount,
  selection,
} from "../../core/state";
import type { ClassColumn, ClassItem } from "../../core/types";
import { Chart, useSize } from "../../ui/Chart";
import { bound, Empty, Segmented, Select } from "../../ui/controls";
import { Panel } from "../../ui/Panel";
import { selectClass } from "../RowTip";
import { WordCloud } from "./WordCloud";
import { frequent, holding, type Weighting, weighted } from "./weights";

const ORDERS = {
  label: () => 0,
  similarity: (a: ClassItem, b: ClassItem) => a.order - b.order,
  size: (a: ClassItem, b: ClassItem) => b.count - a.count,
};
const TITLES: Record<Weighting, string> = {
  frequency: "Frequency",
  weight: "Weight",
  change: "Change",
};
const MEANINGS: Record<Weighting, string> = {
  frequency: "Size is how often the class's rows use the term",
  weight: "Size is the term's weight in the group",
  change: "Size is the change in weight: green + gained, red − lost",
};
const CLOUDS_AT_A_TIME = 48;
const TILE = { narrowest: 200, lowest: 128, gap: 6, margin: 10 };

const order = signal<keyof typeof ORDERS>("label");
/** One choice for columns of groups, and one for transitions. */
const chosen = [signal<Weighting>("weight"), signal<Weighting>("change")];

const HINT =
  "The words of each class. Frequency shows its common vocabulary; weight shows what sets it " +
  "apart. Share a transition from a group's or a band's menu to see the words lost and gained. " +
  "Click a cloud or a word to select its rows.";

export function WordsView() {
  const counts = answer("term_counts", { round: round.value?.number });
  const column = classes.value;
  const transition = column?.items.some((item) => item.to) ?? false;
  const grouped = column?.items.some((item) => item.from) ?? false;
  const choice = chosen[Number(transition)];
  const weighting = grouped ? choice.value : "frequency";
  const offered: Weighting[] = transition
    ? ["frequency", "weight", "change"]
    : ["frequency", "weight"];
  const tools = (
    <>
      {grouped && (
        <Segmented
          label="Size by"
          value={weighting}
          options={offered.map((each) => [each, TITLES[each]] as const)}
          onChange={(value) => (choice.value = value)}
        />
      )}
      <Select
        label="Order by"
        {...bound(order)}
        options={(["label", "similarity", "size"] as const).map((each) => [each, each] as const)}
      />
    </>
  );
  return (
    <Panel
      title="Word clouds"
      hint={HINT}
      tools={tools}
      footer={<span>{MEANINGS[weighting]}</span>}
    >
      {counts && column ? (
        <Clouds key={column.title} {...{ counts, column, weighting }} />
      ) : (
        <Empty busy />
      )}
    </Panel>
  );
}

/** The columns and the height of a tile that fill the room, without a tile that is too small. */
function gridOf(tiles: number, width: number, height: number) {
  const { narrowest, lowest, gap } = TILE;
  const fitting = Math.max(1, Math.floor((width + gap) / (narrowest + gap)));
  const columns = Math.max(
    1,
    Math.min(fitting, tiles, Math.round(Math.sqrt((tiles * width) / height / 1.7))),
  );
  const rows = Math.ceil(tiles / columns);
  const tile = { width: (width + gap) / columns - gap, height: (height + gap) / rows - gap };
  tile.height = Math.floor(Math.max(lowest, Math.min(tile.height, tile.width)));
  const box = (at: number) => ({
    ...tile,
    x: TILE.margin + (at % columns) * (tile.width + gap),
    y: Math.floor(at / columns) * (tile.height + gap),
  });
  return { box, height: rows * (tile.height + gap) - gap };
}

function Clouds({
  counts,
  column,
  weighting,
}: {
  counts: TermCounts;
  column: ClassColumn;
  weighting: Weighting;
}) {
  const room = useRef<HTMLDivElement>(null);
  const size = useSize(room);
  const [most, setMost] = useState(CLOUDS_AT_A_TIME);
  const { items, codes, origin } = column;
  const visible = [...items.keys()]
    .filter((at) => !mutedClasses.value.has(at))
    .sort(
      (a, b) =>
        Number(items[a].noise) - Number(items[b].noise) || ORDERS[order.value](items[a], items[b]),
    );
  const shown = visible.slice(0, most);
  const weights = weighting !== "frequency" && optional("topic_weights", { round: origin.round });
  const clouds = useMemo(
    () =>
      shown.map(
        (at) =>
          (weighting !== "frequency" && weighted(column, items[at], weighting === "change")) ||
          frequent(counts, (row) => codes[row] === at),
      ),
    [counts, codes, weighting, weights, shown.join()],
  );
  const selected = selection.value;
  const ofSelection = useMemo(
    () => selected && frequent(counts, (row) => selected[row] === 1),
    [counts, selected],
  );
  const grid = gridOf(shown.length, size.width - 2 * TILE.margin, size.height);
  const pick = (at: number, term?: string) =>
    term
      ? select(
          holding(
            counts,
            term,
            rowsOf(column, (each) => each === at),
          ),
        )
      : selectClass(column, at);
  return (
    <>
      <div class="tall-chart" ref={room}>
        {size.width > 0 && shown.length > 0 && (
          <Chart label={`Word clouds of ${column.title}`} height={grid.height}>
            {(whole) => (
              <svg {...whole} aria-label="Clouds">
                {shown.map((at, place) => (
                  <WordCloud
                    key={at}
                    name={items[at].name}
                    colour={items[at].colour}
                    rows={items[at].count}
                    cloud={clouds[place]}
                    odd={
                      clouds[place].weighting !== weighting ||
                      (origin.kind === "flow" && weighting === "weight")
                    }
                    box={grid.box(place)}
                    lit={hoveredClass.value === at}
                    onPick={(term) => pick(at, term)}
                  />
                ))}
              </svg>
            )}
          </Chart>
        )}
        {visible.length > most && (
          <button type="button" class="link" onClick={() => setMost(most + CLOUDS_AT_A_TIME)}>
            Show more of the {counted(visible.length, "class", "classes")}
          </button>
        )}
      </div>
      {selected && ofSelection && (
        <Chart label="Word cloud of the selection" height={TILE.lowest - 16}>
          {(whole) => (
            <svg {...whole} aria-label="Cloud">
              <WordCloud
                name="the selection"
                colour={colours.value.accent}
                rows={selectedCount.value}
                cloud={ofSelection}
                odd={weighting !== "frequency"}
                box={{
                  x: TILE.margin,
                  y: TILE.gap,
                  width: whole.width - 2 * TILE.margin,
                  height: whole.height - TILE.gap,
                }}
                lit
                onPick={(term) => select(term ? holding(counts, term, selected) : null)}
              />
            </svg>
          )}
        </Chart>
      )}
    </>
  );
}
