/** What the data check found in a round's rows. */
import { type Answer, answer } from "../core/answers";
import { study } from "../core/state";
import { Button, Empty } from "../ui/controls";

export type Finding = Answer<"check">[number];

interface Props {
  round: number;
  /** Offers a new round without what was found. */
  onRemove?(options: Finding["options"]): void;
}

export function Findings({ round, onRemove }: Props) {
  const findings = answer("check", { round });
  if (!findings) return <Empty busy>Checking the data…</Empty>;
  if (!findings.length) {
    const partial = study.value?.leftOut ? " in the columns that are shown" : "";
    return (
      <p class="card">
        No duplicates, gaps, outliers, idle columns or repeated text were found{partial}.
      </p>
    );
  }
  return (
    <ul class="plain-list cards">
      {findings.map(({ kind, message, option, options }) => (
        <li class="card stack">
          <p>
            <span class="badge warn">{kind.replace("_", "-")}</span> {message}
          </p>
          {option && (
            <div class="spread">
              <small>
                To remove: <code>{option}</code>
              </small>
              {onRemove && <Button onClick={() => onRemove(options)}>Run without it…</Button>}
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
