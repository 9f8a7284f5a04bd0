/** What can be done with a group, a flow or an axis: by right click, button or keyboard. */
import { batch } from "@preact/signals";
import { ask } from "../core/answers";
import { counted } from "../core/format";
import { openView } from "../core/registry";
import { complain, openRound, select, share } from "../core/state";
import { type MenuItem, showMenu } from "../ui/floating";
import { flowClasses, iterationClasses, memberClasses, rowsIn, transitionClasses } from "./classes";
import { flowsOf } from "./flows";
import type { Sweep } from "./model";
import { fullName } from "./terms";
import type { Flow, Group, Paths } from "./types";

/** The summary shows every round, so the one that shares has to be opened first. */
function shareFrom(sweep: Sweep, classes: Parameters<typeof share>[0]) {
  openRound(sweep.round);
  share(classes);
}

function shareColours(sweep: Sweep, at: number): MenuItem {
  return {
    title: "Share colours",
    detail: `Colour the rows by their group at ${sweep.iterations[at].title}`,
    run: () => shareFrom(sweep, () => iterationClasses(sweep, at)),
  };
}

function transitions(sweep: Sweep, kind: "from" | "to", group: Group, other?: number): MenuItem {
  const title = `Transitions ${kind} ${group.id}`;
  if (other === undefined) {
    const detail = `No axis is shown to its ${kind === "from" ? "right" : "left"}`;
    return { title, detail, disabled: true, run() {} };
  }
  return {
    title,
    detail: `Where its rows ${kind === "from" ? "go" : "were"} at ${sweep.iterations[other].title}`,
    run: () => shareFrom(sweep, () => transitionClasses(sweep, kind, group, other)),
  };
}

function details(sweep: Sweep, { from, to }: Flow): MenuItem {
  return {
    title: "Transition details",
    detail: `${from.id} → ${to.id}: left only, shared, right only`,
    run: () => shareFrom(sweep, () => flowClasses(sweep, from, to)),
  };
}

function selecting(sweep: Sweep, groups: Group[], classes: Parameters<typeof share>[0]) {
  const choose = (paths: Paths) =>
    batch(() => {
      shareFrom(sweep, classes);
      select(rowsIn(paths, ...groups));
      if (groups.length > 1) sweep.pick(null);
    });
  return () => void ask("paths", { round: sweep.round }).then(choose, complain);
}

export function groupMenu(event: Event, sweep: Sweep, group: Group) {
  event.preventDefault();
  const widest = flowsOf(sweep, group, 1)[0] ?? flowsOf(sweep, group, -1)[0];
  showMenu(event, fullName(sweep, group), [
    shareColours(sweep, group.at),
    transitions(sweep, "from", group, sweep.neighbour(group.at, 1)),
    transitions(sweep, "to", group, sweep.neighbour(group.at, -1)),
    ...(widest ? [details(sweep, widest)] : []),
    {
      title: "Select members",
      detail: counted(group.size, "row"),
      run: selecting(sweep, [group], () => memberClasses(sweep, group)),
    },
    {
      title: "Describe this group",
      run() {
        openRound(sweep.round);
        sweep.pick(group);
        openView("group");
      },
    },
  ]);
}

export function flowMenu(event: Event, sweep: Sweep, flow: Flow) {
  event.preventDefault();
  const { from, to, count } = flow;
  showMenu(event, `${from.id} → ${to.id}`, [
    details(sweep, flow),
    transitions(sweep, "from", from, to.at),
    transitions(sweep, "to", to, from.at),
    {
      title: "Select members",
      detail: counted(count, "shared row"),
      run: selecting(sweep, [from, to], () => flowClasses(sweep, from, to)),
    },
  ]);
}

export function axisMenu(event: Event, sweep: Sweep, at: number) {
  event.preventDefault();
  const current = sweep.iterations[sweep.current.value];
  showMenu(event, sweep.iterations[at].title, [
    shareColours(sweep, at),
    {
      title: `Compare with ${current.title}`,
      detail: "Show only these two axes",
      disabled: at === current.at,
      run: () => sweep.showOnly([at, current.at]),
    },
    { title: "Show with its neighbours", run: () => sweep.showAround(at, 1) },
    {
      title: sweep.hidden.value.has(at) ? "Show this axis" : "Hide this axis",
      run: () => sweep.toggle(at),
    },
  ]);
}

export function axesMenu(event: Event, sweep: Sweep) {
  const { at, title } = sweep.iterations[sweep.current.value];
  const complete = [...sweep.complete.value];
  showMenu(event, "Axes to show", [
    { title: "All", run: () => sweep.showOnly() },
    { title: `${title} and its neighbours`, run: () => sweep.showAround(at, 1) },
    {
      title: `Only ${title}`,
      detail: "Then click other settings to add them",
      run: () => sweep.showOnly([at]),
    },
    { title: "The complete ones", disabled: !complete.length, run: () => sweep.showOnly(complete) },
  ]);
}
