import { number } from "../../core/format";
import { layoutTitle } from "../choices";
import { flowsOf } from "../flows";
import type { Sweep } from "../model";
import type { Group, Layout } from "../types";
import { MOST_LINKS } from "./Emphasis";

export function Key({ sweep, layout }: { sweep: Sweep; layout: Layout }) {
  const mark = (kind: string, text: string) => (
    <span class="group-name">
      <svg
        class={`key ${kind}`}
        width={kind.startsWith("web") ? 26 : 10}
        height={10}
        aria-hidden="true"
      >
        {kind.startsWith("web") ? (
          <path class="line" d="M0 5H26" stroke-width={2} />
        ) : (
          <circle cx={5} cy={5} r={4} />
        )}
      </svg>
      {text}
    </span>
  );
  const link = (kind: string, side: 1 | -1, text: string) => {
    const all = flowsOf(sweep, sweep.picked.value as Group, side).length;
    return mark(
      `web ${kind}`,
      all > MOST_LINKS ? `${text} (widest ${MOST_LINKS} of ${all})` : text,
    );
  };
  return (
    <>
      {mark("solid", "in an archetype")}
      {mark("hollow", "in none")}
      {sweep.picked.value ? (
        <>
          {link("incoming", -1, "rows in")}
          {link("outgoing", 1, "rows out")}
        </>
      ) : (
        mark(
          "solid in-column",
          sweep.iterations[sweep.hoveredAt.value ?? sweep.current.value].title,
        )
      )}
      <span class="whole-line">
        {layoutTitle(layout.method)}: trustworthiness {number(layout.trustworthiness)}, continuity{" "}
        {number(layout.continuity)}
      </span>
    </>
  );
}
