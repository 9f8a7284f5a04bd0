/** The six phases of supervising a sweep, and the cleaning before them. */
import { metricsFolded } from "./Main";
import type { Mode, Sweep } from "./model";

/** Which of the paper's three workflows suits what the method can do. */
export const workflow = ({ data: { can } }: Sweep) =>
  can.terms ? "topics" : can.any_shape ? "density" : "partition";
type Workflow = ReturnType<typeof workflow>;

interface Phase {
  title: string;
  advice: Record<Workflow, string>;
  mode: Mode;
  /** How many axes to show on either side of the current one; all, if not given. */
  reach?: number;
  /** The first of these that the round has is opened. */
  views(kind: Workflow): string[];
}

const CLEAN_ROWS =
  "Look for duplicates, gaps and redundant columns. A group that never changes and has no sensible profile is often one of these.";

export const PHASES: Phase[] = [
  {
    title: "Data",
    mode: "bars",
    views: () => ["check"],
    advice: {
      partition: CLEAN_ROWS,
      density:
        "Look for repeated places and gaps. Many rows on one spot make a dense cluster that may be only a default address.",
      topics:
        "Look for markup and boilerplate. A large topic that never changes and has odd words is an artefact: remove the words and run again.",
    },
  },
  {
    title: "Metrics",
    mode: "bars",
    views: () => ["archetypes"],
    advice: {
      partition:
        "Find a few candidates: where silhouette and Calinski–Harabasz peak or level off and Davies–Bouldin dips. They may disagree; asterisks break ties.",
      density:
        "Find the range where noise has stopped falling fast and the number of groups holds still. Prefer a peak of DBCV or silhouette, and an asterisk.",
      topics:
        "Find where more topics stop paying: reconstruction flattens and coherence levels off, while diversity and exclusivity stay high. Prefer an asterisk.",
    },
  },
  {
    title: "Flows",
    mode: "bars",
    reach: 2,
    views: () => ["changes"],
    advice: {
      partition:
        "Level bands are the core structure. A group that forks cleanly in two has a real subgroup; a new one fed by many thin bands is not coherent.",
      density:
        "Real clusters run as level bands while the grey noise shrinks. Past the useful range the bands run together, or break into crumbs.",
      topics:
        "Level bands are stable topics. A new topic with one parent is a real distinction; one that skims many parents is a wastebasket of general words.",
    },
  },
  {
    title: "Confidence",
    mode: "violins",
    reach: 1,
    views: () => ["stability"],
    advice: {
      partition:
        "Good groups have blue membership bunched to the right. If a larger setting grows tails or second humps to the left, it only adds borderline rows.",
      density:
        "Clear clusters have blue membership to the right and red outlier scores to the left. Two humps suggest two populations in one cluster.",
      topics:
        "Blue to the right means documents with one clear topic; red to the right means mixed ones. Violins that widen with more topics mean too many.",
    },
  },
  {
    title: "Content",
    mode: "bars",
    reach: 1,
    views: (kind) =>
      ({ partition: ["profiles"], density: ["map"], topics: ["words"] })[kind].concat("group"),
    advice: {
      partition:
        "Does each group have a profile that you can name, and a sensible place? Right-click one and take its transitions to see which rows it loses.",
      density:
        "Do the clusters make sense in place and time? Right-click the noise and take the transitions to it, to see which rows fall out, and where.",
      topics:
        "Can you name each topic from its words, and does its rise or fall fit what you know? Hover over a band to see the words lost and gained.",
    },
  },
  {
    title: "Archetypes",
    mode: "dots",
    views: () => ["groups"],
    advice: {
      partition:
        "Each ringed dot should sit in a knot of its own, and no knot should be left without one. Then start a seed check, to rule out luck.",
      density:
        "Each ringed dot should sit in a knot of its own, and no knot should be left without one. Noise lies apart, in the strip below.",
      topics:
        "Each ringed topic should sit in a knot of its own, with few hollow dots overall. A hollow dot is a topic that other settings do not repeat.",
    },
  },
  {
    title: "Decide",
    mode: "bars",
    views: () => ["verdict"],
    advice: {
      partition:
        "Choose the finest setting whose groups are all stable, confident and meaningful, and reject its rivals with a reason. Both go into the report.",
      density:
        "Choose where the groups are steady, the noise is bearable and the clusters make sense. Then sweep the other parameter in a new round.",
      topics:
        "Choose where every theme is present once and makes sense. Reject larger settings that add wastebaskets, and say why. Both go into the report.",
    },
  },
];

/** Sets the flows up for a phase, keeping the analyst's own choice of axes where it will do. */
export function arrange(sweep: Sweep, { mode, reach }: Pick<Phase, "mode" | "reach">) {
  sweep.mode.value = mode;
  metricsFolded.value = mode === "violins";
  const shown = sweep.visible.value.length;
  if (reach === undefined) sweep.showOnly();
  else if (!shown || shown > 2 * reach + 1) sweep.showAround(sweep.current.value, reach);
}
