/** A sentence of the verdict, as a link to the view that shows its figure. */
import { batch } from "@preact/signals";
import { maximised, openView } from "../../core/registry";
import { openRound } from "../../core/state";
import type { Sweep } from "../model";
import { arrange } from "../phases";
import type { Sentence } from "../types";

const PLACES: Record<string, { name: string; view?: string }> = {
  metrics: { name: "metrics", view: "changes" },
  flows: { name: "flows", view: "changes" },
  violins: { name: "violins" },
  archetypes: { name: "archetypes", view: "archetypes" },
  groups: { name: "group", view: "group" },
  stability: { name: "stability", view: "stability" },
  separation: { name: "separation", view: "stability" },
};

function follow(sweep: Sweep, sentence: Sentence) {
  const { view, settings, groups } = sentence;
  const positions = settings.flatMap((setting) => sweep.position(setting) ?? []);
  const [at = sweep.current.value] = positions;
  batch(() => {
    openRound(sweep.round);
    maximised.value = false;
    sweep.guidance.value = sentence;
    sweep.lookAt(at);
    arrange(sweep, { mode: view === "violins" ? "violins" : "bars" });
    if (view === "flows" || view === "violins") {
      if (positions.length > 1) sweep.showOnly(positions);
      else sweep.showAround(at, view === "flows" ? 2 : 1);
    }
    const meant = groups.map((group) => sweep.group({ at, group }));
    sweep.pick(meant.length === 1 ? meant[0] : null);
    if (!sweep.picked.value) sweep.marked.value = meant;
    openView(PLACES[view].view ?? "verdict");
  });
}

export function Claim({ sweep, sentence }: { sweep: Sweep; sentence: Sentence }) {
  return (
    <li>
      <button type="button" class="claim" onClick={() => follow(sweep, sentence)}>
        {sentence.text} <span class="link">{PLACES[sentence.view].name}&nbsp;›</span>
      </button>
    </li>
  );
}
