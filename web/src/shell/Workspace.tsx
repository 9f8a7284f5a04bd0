import { signal } from "@preact/signals";
import {
  activeView,
  availableViews,
  besideFinal,
  maximised,
  openView,
  openViews,
  pinnedView,
  roundKinds,
  type View,
} from "../core/registry";
import { screen } from "../core/state";
import type { RoundInfo } from "../core/types";
import { Button } from "../ui/controls";
import { ICONS, Icon } from "../ui/icons";
import { FrameButtons, Guard } from "../ui/Panel";
import { ClassBar } from "./ClassBar";

const SIDE_SHARE = { least: 0.22, most: 0.7, step: 0.03 };

const sideShare = signal(0.35);

export function Workspace({ round }: { round: RoundInfo }) {
  const kind = roundKinds.get(round.kind);
  const Final = screen.value === "final" && round.finished && kind?.Final;
  const open = Final ? [] : openViews.value;
  const alone = Boolean(Final) || (maximised.value && open.length > 0);
  const Rows = besideFinal.value?.View;
  return (
    <>
      <Guard key={round.number}>{kind?.Guide && <kind.Guide />}</Guard>
      <div class="workspace">
        {!alone && (
          <main>
            <Guard key={round.number}>{kind && <kind.Main />}</Guard>
          </main>
        )}
        {!alone && open.length > 0 && <Divider />}
        {open.length > 0 && (
          <aside class={alone ? "alone" : ""} style={{ "--share": `${sideShare.value * 100}%` }}>
            {open.map((view) => (
              <FrameButtons.Provider
                key={`${round.number} ${view.id}`}
                value={<Buttons view={view} />}
              >
                <Guard>
                  <view.View />
                </Guard>
              </FrameButtons.Provider>
            ))}
          </aside>
        )}
        {Final && (
          <aside class="alone" key={round.number}>
            <Guard>
              <Final />
            </Guard>
            <Guard>{Rows && <Rows />}</Guard>
          </aside>
        )}
        <Rail open={open} />
      </div>
      <Guard key={`classes ${round.number}`}>
        <ClassBar round={round} />
      </Guard>
    </>
  );
}

function Buttons({ view }: { view: View }) {
  const pinned = pinnedView.value === view.id;
  return (
    <>
      <Button
        icon={ICONS.pin}
        label="Keep open beside the next view"
        pressed={pinned}
        onClick={() => (pinnedView.value = pinned ? null : view.id)}
      />
      <Button
        icon={maximised.value ? ICONS.shrink : ICONS.expand}
        label={maximised.value ? "Restore" : "Enlarge"}
        onClick={() => (maximised.value = !maximised.value)}
      />
    </>
  );
}

function Rail({ open: shown }: { open: View[] }) {
  const toggle = (view: View, open: boolean) => {
    if (open && pinnedView.value === view.id) pinnedView.value = null;
    if (!open) openView(view.id);
    else if (openViews.value.includes(view)) activeView.value = null;
  };
  return (
    <nav class="rail" aria-label="Views">
      {availableViews.value.map((view) => {
        const open = shown.includes(view);
        return (
          <button type="button" aria-pressed={open} onClick={() => toggle(view, open)}>
            <Icon path={view.icon} size={18} />
            {view.title}
          </button>
        );
      })}
    </nav>
  );
}

function Divider() {
  const resize = (share: number) => {
    sideShare.value = Math.min(SIDE_SHARE.most, Math.max(SIDE_SHARE.least, share));
  };
  return (
    <hr
      class="divider"
      tabIndex={0}
      aria-label="Width of the side view"
      aria-orientation="vertical"
      aria-valuenow={Math.round(sideShare.value * 100)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget: bar, pointerId, clientX }) => {
        if (!bar.hasPointerCapture(pointerId)) return;
        const right = (bar.nextElementSibling as Element).getBoundingClientRect().right;
        resize((right - clientX) / (bar.parentElement as Element).clientWidth);
      }}
      onKeyDown={({ key }) =>
        resize(sideShare.value + SIDE_SHARE.step * ({ ArrowLeft: 1, ArrowRight: -1 }[key] ?? 0))
      }
    />
  );
}
