import "./sweep.css";
import "./guide.css";
import "./metrics/metrics.css";
import "./flow/flow.css";
import "./map/map.css";
import "./final/final.css";
import type { ComponentType } from "preact";
import { addRoundKind, addView } from "../core/registry";
import { Archetypes } from "./Archetypes";
import { finalClasses, iterationClasses } from "./classes";
import { DataCheck } from "./DataCheck";
import { Comparison, rivalsOf } from "./final/Comparison";
import { FinalPanel } from "./final/FinalGroups";
import { TreeView } from "./final/TreeView";
import { Guide } from "./Guide";
import { GroupPanel } from "./group/GroupPanel";
import { Main, withSweep } from "./Main";
import { GroupMap } from "./map/GroupMap";
import { type Sweep, sweep } from "./model";
import { NewSweep } from "./next/NewSweep";
import { SweepSummary } from "./SweepSummary";
import { Changes } from "./verdict/Changes";
import { Stability } from "./verdict/Stability";
import { VerdictPanel } from "./verdict/Verdict";

addRoundKind("sweep", {
  Main: withSweep(Main),
  Summary: SweepSummary,
  NewRound: NewSweep,
  action: "Sweep groups",
  Guide,
  Final: withSweep(FinalPanel),
  classes: () =>
    sweep.value &&
    ((sweep.value.showsFinal.value && finalClasses(sweep.value)) ||
      iterationClasses(sweep.value, sweep.value.current.value)),
});

function add(
  order: number,
  id: string,
  title: string,
  View: ComponentType<{ sweep: Sweep }>,
  icon: string,
) {
  addView({
    id,
    title,
    icon,
    order,
    when: (round) => round.kind === "sweep",
    View: withSweep(View),
  });
}

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0 ${r} ${r} 0 1 0 ${-2 * r} 0`;

add(10, "groups", "Group map", GroupMap, ring(7, 8, 3) + ring(17, 9, 2) + ring(12, 17, 3));
add(11, "verdict", "Verdict", VerdictPanel, `${ring(12, 12, 8.5)}M8 12.5l3 3 5-6`);
add(11.5, "tree", "Tree", TreeView, "M5 4v13h6M5 9h6M14 9h6M14 17h6M8 4h12");
add(12, "group", "Group", GroupPanel, `${ring(11, 11, 6.5)}M16 16l4.5 4.5`);
add(13, "changes", "Changes", Changes, "M3 12h5c5 0 6-6 13-6M8 12c5 0 6 6 13 6");
add(14, "archetypes", "Archetypes", Archetypes, "M12 4v16M5 8l14 8M19 8 5 16");
add(15, "stability", "Stability", Stability, "M12 3l7 3v6c0 4-3 7-7 9-4-2-7-5-7-9V6z");
addView({
  id: "rounds",
  title: "Compare",
  icon: "M5 4v16M19 4v16M5 8c7 0 7 8 14 8M5 16c7 0 7-8 14-8",
  order: 16,
  when: (round) => round.kind === "sweep" && round.finished && rivalsOf(round.number).length > 0,
  View: withSweep(Comparison),
});
add(105, "check", "Data check", DataCheck, "M4 7l2 2 3-4M4 16l2 2 3-4M13 7h7M13 16h7");
