import { type ComponentChildren, createContext } from "preact";
import { useContext, useErrorBoundary, useRef } from "preact/hooks";
import { forgetFailures, live } from "../core/answers";
import { classes, complain, mutedClasses } from "../core/state";
import { Button, Empty } from "./controls";
import { hideTip, showMenu, showTip } from "./floating";
import { ICONS, Icon } from "./icons";
import type { Key } from "./legend";
import { saveFigure } from "./save";

/** Buttons that the shell adds to the heading of the panel that it frames. */
export const FrameButtons = createContext<ComponentChildren>(null);

interface PanelProps {
  title: string;
  /** How to read the view, in a sentence or two. */
  hint?: ComponentChildren;
  /** Controls, in the heading where they fit and below it otherwise. */
  tools?: ComponentChildren;
  /** A line under the content, such as a legend or what was sampled. */
  footer?: ComponentChildren;
  /** For a panel that holds no chart, and so has nothing to save. */
  plain?: boolean;
  /** Whether a saved figure lists the classes on show. Its footer's keys and notes always go along. */
  legend?: boolean;
  class?: string;
  children?: ComponentChildren;
}

function keysOf(legend: PanelProps["legend"]): Key[] {
  return (legend && classes.value?.items.filter((_, at) => !mutedClasses.value.has(at))) || [];
}

export function Panel({ title, hint, tools, footer, plain, children, ...rest }: PanelProps) {
  const ref = useRef<HTMLElement>(null);
  const frameButtons = useContext(FrameButtons);
  const explain = (event: Event) => showTip(event, <p class="hint">{hint}</p>);
  const formats = (["svg", "png"] as const).map((format) => ({
    title: `Save as ${format.toUpperCase()}`,
    run: () =>
      saveFigure(ref.current as Element, title, format, keysOf(rest.legend)).catch(complain),
  }));
  return (
    <section class={`panel ${rest.class ?? ""}`} aria-label={title} ref={ref}>
      <header>
        <h2>{title}</h2>
        {hint && (
          <button
            type="button"
            class="help"
            aria-label={`How to read ${title}`}
            onPointerEnter={explain}
            onFocus={explain}
            onPointerLeave={hideTip}
            onBlur={hideTip}
          >
            <Icon path={ICONS.help} size={14} />
          </button>
        )}
        {tools && <div class="tools">{tools}</div>}
        <div class="frame-buttons">
          {!plain && (
            <Button
              icon={ICONS.save}
              label={`Save ${title}`}
              onClick={(event) => showMenu(event, title, formats)}
            />
          )}
          {frameButtons}
        </div>
      </header>
      <div class="panel-body">
        <FrameButtons.Provider value={null}>
          <Guard>{children}</Guard>
        </FrameButtons.Provider>
      </div>
      {footer && <footer>{footer}</footer>}
    </section>
  );
}

/** Shows a failed answer in place of its view, so that the other views go on. */
export function Guard({ children }: { children?: ComponentChildren }) {
  const [error, reset] = useErrorBoundary();
  if (!error) return children;
  const retry = () => {
    forgetFailures();
    reset();
  };
  return (
    <div class="failure" role="alert">
      <Empty>{error.message}</Empty>
      {live() && <Button onClick={retry}>Try again</Button>}
    </div>
  );
}
