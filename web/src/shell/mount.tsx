import { effect } from "@preact/signals";
import { render } from "preact";
import { connect, optional } from "../core/answers";
import { watchJob } from "../core/jobs";
import { catchUp } from "../core/pulse";
import { round, roundNumber, screen } from "../core/state";
import type { Host } from "../hosts/host";
import { dialogIsOpen } from "../ui/Dialog";
import { loadFont } from "../ui/font";
import { App } from "./App";

/** A form is answered as it was opened, so what changes meanwhile is told when it is sent. */
export async function lookForChanges() {
  if (document.hidden || dialogIsOpen()) return;
  // If the host has stopped, the next thing that the user asks for says so.
  const pulse = await catchUp().catch(() => undefined);
  if (pulse?.working) await watchJob().catch(() => undefined);
}

/** Shows the explorer in an element, which must have a height. Gives a function that removes it. */
export function mount(element: HTMLElement, host: Host, options: { round?: number } = {}) {
  // A shadow root keeps a notebook's styles and the explorer's apart.
  const root = element.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  root.adoptedStyleSheets = [sheet];
  connect(host);
  roundNumber.value = options.round;
  screen.value = host.live ? "explore" : "summary";
  if (host.live) {
    catchUp().then(lookForChanges, () => undefined);
    element.addEventListener("pointerenter", lookForChanges);
  }
  // The page stays on its round when another comes to lead the study.
  const stay = effect(() => {
    if (roundNumber.value === undefined && optional("study"))
      roundNumber.value = round.value?.number;
  });
  // Labels are measured as they are laid out, so the font comes first.
  loadFont().finally(() => render(<App />, root));
  return () => {
    stay();
    render(null, root);
  };
}
