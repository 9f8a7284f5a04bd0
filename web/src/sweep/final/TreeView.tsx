/** The groups that hold anywhere in a sweep, nested by their rows, with the levels across them. */
import { batch } from "@preact/signals";
import type { GroupTree, Match } from "#answers";
import { live } from "../../core/answers";
import { count, counted, percent, titled, truncated } from "../../core/format";
import { perRound, select } from "../../core/state";
import { Button, Empty, Facts, Swatch } from "../../ui/controls";
import { Panel } from "../../ui/Panel";
import { DecideButton } from "../Decide";
import type { Sweep } from "../model";
import { WaitingForVerdict } from "../verdict/Waiting";
import { editsOf, openTake, Undo } from "./edits";

const HINT = `Every group that holds at some setting, once, under the group that it is a part of. A
  dot marks the nodes that make up each level, and the final groups. Click a node for its evidence,
  and to take it as a final group, or to name, merge or split one that is.`;
const INDENT = 14;

const picked = perRound<number | null>(null);

/** The node's ancestors from the top, then itself. */
const lineOf = (tree: GroupTree, node: number): number[] =>
  node < 0 ? [] : [...lineOf(tree, tree.nodes[node].parent), node];

export function TreeView({ sweep }: { sweep: Sweep }) {
  const tree = sweep.verdict.value && sweep.need("tree");
  const matches = tree && sweep.need("final_nodes");
  const node = picked().value;
  return (
    <Panel title="Tree" hint={HINT} tools={<Undo />} plain>
      {!matches && <WaitingForVerdict sweep={sweep} />}
      {tree && matches && !tree.nodes.length && (
        <Empty>No group holds anywhere in this sweep, so it has no tree.</Empty>
      )}
      {tree && matches && tree.nodes.length > 0 && (
        <>
          <Nodes {...{ sweep, tree, matches }} />
          {node !== null && <Details {...{ sweep, tree, matches, node }} />}
        </>
      )}
    </Panel>
  );
}

interface Props {
  sweep: Sweep;
  tree: GroupTree;
  matches: Match[];
}

function Nodes({ sweep, tree, matches }: Props) {
  const [levels, final] = [sweep.verdict.value?.levels ?? [], sweep.final.value];
  const cuts = [
    ...levels.map(({ name, count }, at) => ({ name, count, nodes: tree.levels[at] })),
    { name: "final", count: final?.summary.groups.length, nodes: matches.map(({ node }) => node) },
  ].slice(levels.length > 1 ? 0 : -1);
  const pick = (node: number) =>
    batch(() => {
      picked().value = picked().value === node ? null : node;
      const inside = tree.nodes.map((_, each) => lineOf(tree, each).includes(node));
      select(
        picked().value === null ? null : Uint8Array.from(tree.deepest, (at) => +(inside[at] ?? 0)),
      );
    });
  const short = cuts.filter(({ count = 0, nodes }) => nodes.length < count);
  return (
    <div class="table-box tree">
      <table class="rows" aria-label="Nodes">
        <thead>
          <tr>
            <th>Node</th>
            <th class="number">Rows</th>
            {cuts.map(({ name }) => (
              <th class="cut">{titled(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tree.nodes.map(({ size, set_apart_by, setting, group }, node) => {
            const place = matches.find((match) => match.node === node)?.place ?? -1;
            const own = sweep.group({ at: sweep.position(setting) as number, group });
            const named = final?.summary.groups[place];
            const depth = lineOf(tree, node).length - 1;
            return (
              <tr aria-selected={picked().value === node} onClick={() => pick(node)}>
                <td>
                  <button type="button" aria-label={`Node ${node}`}>
                    <span class="twigs" style={{ width: `${INDENT * depth}px` }} />
                    <Swatch colour={final?.colours[place] ?? sweep.colourOf.value(own)} />
                    <span class="muted">{node}</span>
                    <bdi>{(named?.named && named.name) || set_apart_by}</bdi>
                  </button>
                </td>
                <td class="number">{count(size)}</td>
                {cuts.map(({ name, nodes }) => (
                  <td class="cut">
                    {nodes.includes(node) && <span role="img" aria-label={name} />}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      <div class="stack">
        {short.map(({ name, count = 0, nodes }) => (
          <small>
            {titled(name)}: no node matches {count - nodes.length} of the {counted(count, "group")}.
          </small>
        ))}
        {live() && levels.length > 1 && (
          <div class="row">
            {levels.map(({ name, count }) => (
              <DecideButton sweep={sweep} kind="choice" title={`the ${name} level`} setting={name}>
                {`Choose ${name} (${count})`}
              </DecideButton>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}

function Details({ sweep, tree, matches, node }: Props & { node: number }) {
  const { size, trust, jaccard, separation, setting, group, set_apart_by } = tree.nodes[node];
  const match = matches.find((each) => each.node === node);
  const final = match && sweep.final.value?.summary.groups[match.place];
  const facts: [string, string][] = [
    ["Rows", `${count(size)} (${percent(size / sweep.rows)})`],
    ["Under resampling", jaccard === null ? trust : `${trust}, Jaccard ${truncated(jaccard)}`],
    ["Separation from its siblings", truncated(separation)],
    ["Found as", `group ${group} at ${sweep.iterations[sweep.position(setting) as number].title}`],
  ];
  return (
    <section class="stack node-details" aria-label={`Node ${node}`}>
      <h3>
        Node {node}{" "}
        {final && (
          <small>
            {match.jaccard < 1 ? `overlaps by ${percent(match.jaccard)} with` : "is"} final group{" "}
            {final.group}, <bdi>{final.name}</bdi>
          </small>
        )}
      </h3>
      {set_apart_by && <p>Set apart from its siblings by {set_apart_by}.</p>}
      <Facts rows={facts} />
      {live() && (
        <div class="row">
          {match?.jaccard !== 1 && (
            <Button kind={final ? "plain" : "primary"} onClick={() => openTake(sweep, node)}>
              Take…
            </Button>
          )}
          {final ? (
            editsOf(sweep, final).map(({ title, run }) => <Button onClick={run}>{title}</Button>)
          ) : (
            <small>Once taken, it can be merged or split.</small>
          )}
        </div>
      )}
    </section>
  );
}
