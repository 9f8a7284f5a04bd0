import { useSignal } from "@preact/signals";
import { greatest } from "d3-array";
import { live } from "../../core/answers";
import { contrasted, count, counted, number, percent } from "../../core/format";
import { record } from "../../core/journal";
import { colours } from "../../core/theme";
import { RowLink } from "../../study/RowDetails";
import { Bars } from "../../ui/Bars";
import { Button, Empty, Select, typed } from "../../ui/controls";
import { closeDialog, Form, showDialog } from "../../ui/Dialog";
import { ICONS } from "../../ui/icons";
import { Guard, Panel } from "../../ui/Panel";
import { archetypeText, measuresOf } from "../attributes";
import { flowsOf } from "../flows";
import { flowMenu, groupMenu } from "../menus";
import type { Sweep } from "../model";
import { fullName, topTerms } from "../terms";
import { GroupName } from "../tips";
import { type Group, NOISE } from "../types";
import { DistanceProfile } from "./DistanceProfile";
import { MakeUp } from "./MakeUp";
import { Marked } from "./Marked";

interface Props {
  sweep: Sweep;
  group: Group;
}

const HINT = "Click a group in the flows or on the group map to describe it here.";
const FLOWS_LISTED = 6;

export function GroupPanel({ sweep }: { sweep: Sweep }) {
  const { groups } = sweep.iterations[sweep.current.value];
  const largest = greatest(groups, (each) => (each.group === NOISE ? -1 : each.size));
  const group = sweep.picked.value ?? (largest as Group);
  const rename = () => showDialog(`Name group ${group.id}`, <Rename sweep={sweep} group={group} />);
  const tools = (
    <>
      <Select
        bare
        label="Group to describe"
        value={group}
        options={groups.map((each) => [each, fullName(sweep, each)] as const)}
        onChange={(each) => sweep.pick(each)}
      />
      {live() && (
        <Button icon={ICONS.edit} onClick={rename}>
          Rename
        </Button>
      )}
      <Button icon={ICONS.more} onClick={(event) => groupMenu(event, sweep, group)}>
        Actions
      </Button>
    </>
  );
  return (
    <Panel title="Group" hint={HINT} tools={tools}>
      <div class="scroll">
        <Marked sweep={sweep} />
        <Heading sweep={sweep} group={group} />
        <Guard key={group.at}>
          <Description sweep={sweep} group={group} />
        </Guard>
        <Guard>
          <MakeUp sweep={sweep} group={group} />
        </Guard>
        <Flows sweep={sweep} group={group} side={-1} />
        <Flows sweep={sweep} group={group} side={1} />
      </div>
    </Panel>
  );
}

function Heading({ sweep, group }: Props) {
  const tracks = group.group === NOISE ? undefined : sweep.extra("tracks");
  const [first, last] = [tracks?.first, tracks?.last].map(
    (ends) => sweep.iterations[ends?.[group.pooled] ?? 0].label,
  );
  const persistence = tracks?.persistence[group.pooled];
  const terms = topTerms(sweep, group, 10);
  const facts = [
    `${counted(group.size, "row")} (${percent(group.size / sweep.rows)})`,
    archetypeText(sweep, group),
    first !== last && `lasts from ${first} to ${last}`,
  ];
  const measures = group.group === NOISE ? [] : measuresOf(sweep, group);
  if (Number.isFinite(persistence)) measures.push(["Persistence (Jaccard)", number(persistence)]);
  return (
    <section class="stack">
      <h3 class="row">
        <span class="large">
          <GroupName sweep={sweep} group={group} />
        </span>
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      </h3>
      {terms.length > 0 && <p>{terms.map(([term]) => term).join(" · ")}</p>}
      <dl class="tiles">
        {measures.map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Description({ sweep, group }: Props) {
  const described = sweep.need("groups", { at: group.at });
  if (!described) return <Empty busy />;
  const [markers, exemplars] = [described.markers[group.group], described.exemplars[group.group]];
  const { outgoing, membership } = colours.value;
  return (
    <>
      {markers && (
        <section class="stack">
          <h3 class="spread">
            What sets it apart <small>mean here / elsewhere</small>
          </h3>
          <Bars
            title="Difference from all other rows (standard deviations)"
            bars={markers.map(({ name, effect, mean_in, mean_out }) => ({
              name,
              value: effect ?? 0,
              colour: effect > 0 ? outgoing : membership,
              note: contrasted(mean_in, mean_out),
            }))}
          />
        </section>
      )}
      {exemplars && (
        <section class="stack">
          <h3>Most typical rows</h3>
          <ol class="plain-list">
            {exemplars.map((row) => (
              <li>
                <RowLink row={row} />
              </li>
            ))}
          </ol>
        </section>
      )}
      <DistanceProfile sweep={sweep} group={group} profiles={described.distances} />
    </>
  );
}

function Flows({ sweep, group, side }: Props & { side: 1 | -1 }) {
  const flows = flowsOf(sweep, group, side);
  if (!flows.length) return null;
  const title = side < 0 ? "Its rows come from" : "Its rows go to";
  return (
    <section class="stack" aria-label={title}>
      <h3>{title}</h3>
      <div class="chips">
        {flows.slice(0, FLOWS_LISTED).map((flow) => (
          <button
            type="button"
            aria-haspopup="menu"
            onClick={(event) => flowMenu(event, sweep, flow)}
          >
            <GroupName sweep={sweep} group={side < 0 ? flow.from : flow.to} />{" "}
            <small>{count(flow.count)}</small>
          </button>
        ))}
        {flows.length > FLOWS_LISTED && <small>and {flows.length - FLOWS_LISTED} more</small>}
      </div>
    </section>
  );
}

function Rename({ sweep, group }: Props) {
  const name = useSignal(sweep.nameOf(group));
  const { setting } = sweep.iterations[group.at];
  const entry = { kind: "name", round: sweep.round, setting, group: group.group } as const;
  return (
    <Form
      action="Save the name"
      onSubmit={() => record({ ...entry, text: name.value }).then(closeDialog)}
    >
      <label class="field">
        Name
        <input type="text" autofocus {...typed(name)} />
      </label>
    </Form>
  );
}
