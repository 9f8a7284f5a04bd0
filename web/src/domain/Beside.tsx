/** A second setting of the sweep, shown beside the class column in the same view. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { classes } from "../core/state";
import type { ClassColumn } from "../core/types";
import { iterationClasses } from "../sweep/classes";
import { type Sweep, sweep } from "../sweep/model";
import { useSize } from "../ui/Chart";
import { Select, Swatch } from "../ui/controls";

const beside = signal<{ sweep: Sweep; at: number } | null>(null);

const besideAt = () => (beside.value?.sweep === sweep.value ? beside.value?.at : undefined);

export function BesideControl() {
  const model = sweep.value;
  if (!model || model.iterations.length < 2) return null;
  return (
    <Select
      label="Compare with"
      value={besideAt()}
      options={[
        [undefined, "nothing"],
        ...model.iterations.map(({ at, title }) => [at, title] as const),
      ]}
      onChange={(at) => (beside.value = at === undefined ? null : { sweep: model, at })}
    />
  );
}

interface PanesProps {
  /** Where a second setting would look just like the first. */
  single?: boolean;
  /** `caption` is given where there are two. */
  children(column: ClassColumn | undefined, caption?: string): ComponentChildren;
}

export function Panes({ single, children }: PanesProps) {
  const [model, at] = [sweep.value, single ? undefined : besideAt()];
  const other = useMemo(
    () => (model && at !== undefined ? iterationClasses(model, at) : undefined),
    [model, at, model?.paths.value, model?.colourOf.value],
  );
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room);
  return (
    <>
      <div class="panes" ref={room} style={{ flexDirection: width > height ? "row" : "column" }}>
        {children(classes.value, other && classes.value?.title)}
        {other && children(other, other.title)}
      </div>
      {other && (
        <section class="pane-key" aria-label={`Key to ${other.title}`}>
          <span class="muted">{other.title}:</span>
          {other.items.map(({ name, colour }) => (
            <span class="group-name">
              <Swatch colour={colour} /> {name}
            </span>
          ))}
        </section>
      )}
    </>
  );
}

export const Caption = ({ children }: { children?: ComponentChildren }) => (
  <text class="halo caption" x={12} y={20}>
    {children}
  </text>
);
