/** The labels' dendrogram in the data and on the map, face to face. */
import { max } from "d3-array";
import { useRef } from "preact/hooks";
import type { Dendrograms } from "#answers";
import { counted, percent } from "../core/format";
import type { ClassColumn } from "../core/types";
import { fitted } from "../domain/fitted";
import { selectClass } from "../domain/RowTip";
import { Chart, type Size, useSize } from "../ui/Chart";
import { Empty } from "../ui/controls";
import { hideTip, showTip } from "../ui/floating";
import { textWidth } from "../ui/font";
import { Panel } from "../ui/Panel";
import { labelClasses, metricText, pairOf, type Tuning, trialName } from "./model";
import { descendants, facing, type Node } from "./trees";

const ROW = { least: 15, most: 60 };
const TOP = 34;
const SIDE = 14;
const LINKS_SHARE = 0.13;

const HINT =
  "The centres of the labels joined by average distance, in the data and on map B. A faithful " +
  "map gives the same tree. Orange marks a label that keeps other company on the map, and " +
  "dashes a branch that the other tree does not have. Heights are on a square-root scale.";

export function TreesView({ tuning }: { tuning: Tuning }) {
  const trial = pairOf(tuning).right;
  const [trees, column] = [trial.dendrograms, labelClasses(tuning)];
  const footer = trees?.shared_branches != null && (
    <>
      <span>Cophenetic correlation {metricText(trees.cophenetic)}</span>
      <span>{percent(trees.shared_branches)} of branches shared</span>
      <span>{counted(trees.moved.length, "label")} moved</span>
      {column && trees.leaves.length < column.items.length && (
        <span>The {trees.leaves.length} largest labels</span>
      )}
    </>
  );
  return (
    <Panel title="Dendrograms" hint={HINT} footer={footer}>
      {trees && column && trees.leaves.length > 1 ? (
        <Scrolled trees={trees} column={column} name={trialName(trial)} />
      ) : (
        <Empty>Dendrograms need two or more labels.</Empty>
      )}
    </Panel>
  );
}

interface TreesProps {
  trees: Dendrograms;
  column: ClassColumn;
  name: string;
}

function Scrolled(props: TreesProps) {
  const room = useRef<HTMLDivElement>(null);
  const count = props.trees.leaves.length;
  const row = Math.max(
    ROW.least,
    Math.min(ROW.most, Math.floor((useSize(room).height - TOP) / count)),
  );
  return (
    <div class="tall-chart" ref={room}>
      <Chart label="Dendrograms in the data and on the map" height={TOP + count * row}>
        {(size) => <Tanglegram {...props} size={size} row={row} />}
      </Chart>
    </div>
  );
}

function Tanglegram({ trees, column, name, size, row }: TreesProps & { size: Size; row: number }) {
  const roots = facing(trees.in_data, trees.on_map);
  const nameWidth = Math.min(
    0.22 * size.width,
    max(trees.leaves, (leaf) => textWidth(leaf, 11, 600)) ?? 0,
  );
  const [middle, reach] = [size.width / 2, (LINKS_SHARE * size.width) / 2];
  const tips = reach + nameWidth + 20;
  const y = (at: number) => TOP + (at + 0.5) * row;
  const moved = new Map(trees.moved.map((each) => [each.leaf, each]));
  const keyOf = ({ leaves }: Node) => leaves.toSorted().join();
  const listed = (leaves: number[]) => leaves.map((leaf) => trees.leaves[leaf]).join(", ");

  const tree = (root: Node, side: number) => {
    const x = (node: Node) =>
      middle + side * (tips + Math.sqrt(node.height) * (middle - tips - SIDE));
    const shared = new Set(descendants(roots[side < 0 ? 1 : 0]).map(keyOf));
    const kind = (node: Node) =>
      node.children.length
        ? !shared.has(keyOf(node)) && "unshared"
        : moved.has(node.leaves[0]) && "moved";
    return descendants(root).flatMap((node) =>
      node.children.map((child) => (
        <path
          class={`branch ${kind(child) || ""}`}
          d={`M${x(node)} ${y(node.row)}V${y(child.row)}H${x(child)}`}
        />
      )),
    );
  };
  const leaf = (text: string, at: number) => {
    const position = column.items.findIndex((item) => item.name === text);
    const [from, to] = roots.map((root) => y(root.leaves.indexOf(at)));
    const move = moved.get(at);
    const tip = (
      <>
        <b>{text}</b>
        {move && <p>In the data it joins {listed(move.beside_in_data)}.</p>}
        {move && <p>On the map it joins {listed(move.beside_on_map)}.</p>}
        <small>Click to select its rows</small>
      </>
    );
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions: the class bar does the same by keyboard
      <g
        class={`leaf ${move ? "moved" : ""}`}
        aria-label={move ? `${text}, moved` : text}
        onPointerEnter={(event) => showTip(event, tip)}
        onPointerLeave={hideTip}
        onClick={() => selectClass(column, position)}
      >
        <path
          class="branch"
          d={`M${middle - reach} ${from}C${middle} ${from} ${middle} ${to} ${middle + reach} ${to}`}
        />
        {[-1, 1].map((side) => (
          <g transform={`translate(${middle + side * tips},${side < 0 ? from : to})`}>
            <circle r={4} fill={column.items[position].colour} />
            <text class="name" x={-side * 9} dy="0.32em" text-anchor={side < 0 ? "start" : "end"}>
              {fitted(text, nameWidth, 11, 600)}
            </text>
          </g>
        ))}
      </g>
    );
  };
  return (
    <svg class="tanglegram" {...size} aria-label="Trees">
      <text class="halo caption" x={SIDE} y={18}>
        In the data
      </text>
      <text class="halo caption" x={size.width - SIDE} y={18} text-anchor="end">
        On the map · {name}
      </text>
      {tree(roots[0], -1)}
      {tree(roots[1], 1)}
      {trees.leaves.map(leaf)}
    </svg>
  );
}
