import type { AccountSummary } from "#answers";
import { live } from "../../core/answers";
import { titled } from "../../core/format";
import { Checked } from "../../ui/Checked";
import { Button } from "../../ui/controls";
import { Panel } from "../../ui/Panel";
import { DecideButton, DecideButtons } from "../Decide";
import { FinalGroups } from "../final/FinalGroups";
import type { Sweep } from "../model";
import { openNewSweep } from "../next/NewSweep";
import { GroupName } from "../tips";
import type { Sentence } from "../types";
import { Claim } from "./Claim";
import { Levels } from "./Levels";
import { WaitingForVerdict } from "./Waiting";

const HINT = `A recommendation worked out from the evidence. Click any sentence to see the view that
  shows it. You know the data: choose otherwise if it says so.`;

export function VerdictPanel({ sweep }: { sweep: Sweep }) {
  return (
    <Panel title="Verdict" hint={HINT} plain>
      <div class="scroll">
        <VerdictText sweep={sweep} actions={live()} groups />
      </div>
    </Panel>
  );
}

interface Shown {
  sweep: Sweep;
  actions?: boolean;
  groups?: boolean;
}

/** A choice comes first, and the recommendation that it overruled is folded away. */
export function VerdictText({ sweep, actions, groups }: Shown) {
  if (!sweep.verdict.value || !sweep.need("final")) return <WaitingForVerdict sweep={sweep} />;
  const own = sweep.overruling.value;
  if (!own) return <Recommendation sweep={sweep} actions={actions} groups={groups} />;
  return (
    <>
      <div class="callout stack accent">
        <div class="spread">
          <small>{own.chosen ? "Chosen" : "Final"}</small>
          {groups && !sweep.showsFinal.value && (
            <Button onClick={() => sweep.lookAtFinal()}>Show these groups</Button>
          )}
        </div>
        <p class="large">{own.headline}</p>
        {own.reason && <p dir="auto">{own.reason}</p>}
      </div>
      {groups && <FinalGroups sweep={sweep} actions />}
      <details>
        <summary>What the verdict had recommended</summary>
        <div class="stack">
          <Recommendation sweep={sweep} actions={actions} />
        </div>
      </details>
    </>
  );
}

function Recommendation({ sweep, actions, groups }: Shown) {
  const [verdict, at] = [sweep.verdict.value, sweep.recommended.value];
  if (!verdict || at === undefined) return <WaitingForVerdict sweep={sweep} />;
  const { next_round: nextRound, separated, headline, account } = verdict.summary;
  // Groups from several settings are no setting's, so they are chosen as a level.
  const mixed = verdict.levels.find((level) => level.recommended && level.setting === null);
  const claims = (title: string, sentences: Sentence[]) =>
    sentences.length > 0 && (
      <section class="stack" aria-label={title}>
        <h3>{title}</h3>
        <ul class="bullets">
          {sentences.map((sentence) => (
            <Claim sweep={sweep} sentence={sentence} />
          ))}
        </ul>
      </section>
    );
  return (
    <>
      <div class={`callout stack ${separated === false ? "warn" : "accent"}`}>
        <div class="spread">
          <small>{separated === false ? "A segmentation only" : "Recommended"}</small>
          {actions && mixed && (
            <DecideButton sweep={sweep} kind="choice" title="these groups" setting={mixed.name} />
          )}
          {actions && !mixed && <DecideButtons sweep={sweep} at={at} />}
        </div>
        <p class="large">{headline}</p>
      </div>
      {groups && <FinalGroups sweep={sweep} actions />}
      {claims("Why", verdict.evidence)}
      {claims("Doubts", verdict.doubts)}
      <Levels sweep={sweep} actions={actions} />
      {claims("Also worth a look", verdict.alternatives)}
      {claims("Why not the others", verdict.rejected)}
      {claims("Next round", nextRound ? [nextRound.why] : [])}
      {actions && nextRound && (
        <div>
          <Button onClick={() => openNewSweep(sweep, nextRound)}>Set up this round…</Button>
        </div>
      )}
      {account && <Account sweep={sweep} at={at} account={account} />}
    </>
  );
}

function Account(props: { sweep: Sweep; at: number; account: AccountSummary }) {
  const { sweep, at, account } = props;
  return (
    <section class="stack" aria-label="Account">
      <h3>In the words of the language model {account.model}</h3>
      <p class="row">
        {Object.entries(account.names).map(([group, name]) => (
          <span>
            <GroupName sweep={sweep} group={sweep.group({ at, group: Number(group) })} /> “{name}”
          </span>
        ))}
      </p>
      {Object.entries(account.phases).map(([phase, text]) => (
        <p>
          <b>{titled(phase)}.</b> <Checked text={text} quotes={sweep.verdict.value?.quotes} />
        </p>
      ))}
      {account.warnings.map((warning) => (
        <p class="problem">{warning}</p>
      ))}
    </section>
  );
}
