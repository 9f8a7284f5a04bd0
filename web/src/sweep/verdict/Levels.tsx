/** The ways to cut the data that the verdict offers, coarse first. */
import { live } from "../../core/answers";
import { titled } from "../../core/format";
import { Button } from "../../ui/controls";
import { DecideButton } from "../Decide";
import type { Sweep } from "../model";

export function Levels({ sweep, actions }: { sweep: Sweep; actions?: boolean }) {
  const levels = sweep.verdict.value?.levels ?? [];
  if (levels.length < 2) return null;
  return (
    <section class="stack" aria-label="Levels">
      <h3>Levels</h3>
      {levels.map(({ name, setting, reason, recommended }) => {
        const [at, title] = [sweep.position(setting), `the ${name} level`];
        return (
          <div class="card stack">
            <div class="row">
              <b>{titled(name)}</b>
              <span class="grow">
                {recommended && <span class="badge accent">recommended</span>}
              </span>
              {actions && at !== undefined && (
                <Button label={`Show ${title}`} onClick={() => sweep.lookAt(at)}>
                  Show
                </Button>
              )}
              {actions && live() && (
                <DecideButton sweep={sweep} kind="choice" title={title} setting={name} />
              )}
            </div>
            <p>{reason}</p>
          </div>
        );
      })}
    </section>
  );
}
