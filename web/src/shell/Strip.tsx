/** The rounds. Where their titles do not all fit, only the current one keeps its own. */
import { sum } from "d3-array";
import { useLayoutEffect, useRef } from "preact/hooks";
import { act, live } from "../core/answers";
import { roundTitle } from "../core/format";
import { catchUp } from "../core/pulse";
import { complain, openRound, roundNumber, rounds, screen, share } from "../core/state";
import type { RoundInfo, Study } from "../core/types";
import { useSize } from "../ui/Chart";
import { Button } from "../ui/controls";
import { showMenu } from "../ui/floating";
import { textWidth } from "../ui/font";
import { ICONS } from "../ui/icons";

/** What a tab needs besides its title, and what the badge of an unfinished one adds. */
const [TAB, BADGE] = [46, 80];

async function putAway({ number }: RoundInfo, away: boolean) {
  await act("put_away", { round: number, away });
  await catchUp();
  if (away) roundNumber.value = undefined;
  else openRound(number);
}

export function Strip({ study, round }: { study: Study; round: RoundInfo }) {
  const [strip, shown] = [useRef<HTMLDivElement>(null), screen.value];
  const { width } = useSize(strip);
  const tabs = round.away ? [...rounds.value, round] : rounds.value;
  const crowded =
    sum(tabs, (each) => TAB + textWidth(roundTitle(each), 13, 500) + BADGE * +!each.finished) >
    width;
  useLayoutEffect(() => {
    const tab = strip.current?.querySelector("[aria-current=true]");
    tab?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [round.number, shown, width, tabs.length]);
  const listAll = (event: MouseEvent) =>
    showMenu(event, "Rounds", [
      ...study.rounds.map((each) => ({
        title: `${each.number} · ${roundTitle(each)}`,
        detail: each.away ? "Put away: choose it to bring it back" : undefined,
        run: () => (each.away ? putAway(each, false).catch(complain) : openRound(each.number)),
      })),
      ...(live() && !round.away
        ? [
            {
              title: `Put round ${round.number} away`,
              detail: "It stays in the study, but out of this strip and of reports",
              run: () => putAway(round, true).catch(complain),
            },
          ]
        : []),
    ]);
  const { leading } = study;
  return (
    <nav aria-label="Rounds">
      <button
        type="button"
        aria-current={shown === "summary"}
        onClick={() => (screen.value = "summary")}
      >
        Summary
      </button>
      {leading !== null && (
        <button
          type="button"
          aria-current={shown === "final" && round.number === leading}
          onClick={() => {
            openRound(leading, "final");
            share(null);
          }}
        >
          Final groups
        </button>
      )}
      <div class="strip" ref={strip}>
        {tabs.map((each) => {
          const own = each.number === round.number;
          const named = own || !crowded;
          return (
            <button
              type="button"
              title={roundTitle(each)}
              aria-label={named ? undefined : `${each.number} ${roundTitle(each)}`}
              aria-current={
                own && (shown === "explore" || (shown === "final" && each.number !== leading))
              }
              onClick={() => openRound(each.number)}
            >
              <span class="round-number">{each.number}</span>
              {named && roundTitle(each)}
              {named && !each.finished && <span class="badge warn">unfinished</span>}
            </button>
          );
        })}
      </div>
      {study.rounds.length > 1 && <Button icon={ICONS.down} label="All rounds" onClick={listAll} />}
    </nav>
  );
}
