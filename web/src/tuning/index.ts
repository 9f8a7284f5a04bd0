import "./tuning.css";
import { addRoundKind, addView } from "../core/registry";
import type { RoundInfo } from "../core/types";
import { DiagnosisView } from "./DiagnosisView";
import { NewTuning } from "./forms";
import { Main, withTuning } from "./Main";
import { labelClasses, tuningOf } from "./model";
import { TreesView } from "./TreesView";
import { TuningSummary } from "./TuningSummary";

const hasTrials = ({ kind, steps }: RoundInfo) => kind === "tuning" && steps > 0;

addRoundKind("tuning", {
  Main: withTuning(Main),
  Summary: withTuning(TuningSummary),
  NewRound: NewTuning,
  action: "Tune a map",
  classes: (round) => labelClasses(tuningOf(round)),
});

addView({
  id: "diagnosis",
  title: "Diagnosis",
  icon: "M3 12h4l2.5-6 4.5 12 2.5-6H21",
  order: 1,
  when: hasTrials,
  View: withTuning(DiagnosisView),
});
addView({
  id: "trees",
  title: "Trees",
  icon: "M3 12h3M20 7.5h-4V4h4M16 6H6v12h6M20 14h-8v6h8",
  order: 2,
  when: hasTrials,
  View: withTuning(TreesView),
});
