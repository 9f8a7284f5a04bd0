import { Empty } from "../../ui/controls";
import type { Sweep } from "../model";

export function WaitingForVerdict({ sweep }: { sweep: Sweep }) {
  if (!sweep.data.finished)
    return <p class="card">This round is unfinished, so it has no verdict yet.</p>;
  if (sweep.need("evidence")) sweep.need("verdict");
  return <Empty busy>Refitting on subsamples to see which groups come back…</Empty>;
}
