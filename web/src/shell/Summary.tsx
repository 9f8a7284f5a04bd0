import { roundKinds } from "../core/registry";
import type { Study } from "../core/types";
import { Guard } from "../ui/Panel";

export function Summary({ study }: { study: Study }) {
  return (
    <div class="summary">
      {study.rounds.map((round) => {
        const kind = roundKinds.get(round.kind);
        return <Guard>{kind && <kind.Summary round={round} />}</Guard>;
      })}
    </div>
  );
}
