import { render } from "preact";
import { connect } from "../core/answers";
import { watchJob } from "../core/jobs";
import { complain, roundNumber, screen } from "../core/state";
import type { Host } from "../hosts/host";
import { loadFont } from "../ui/font";
import { App } from "./App";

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
  // Labels are measured as they are laid out, so the font comes first.
  loadFont().finally(() => render(<App />, root));
  if (host.live) watchJob().catch(complain);
  return () => render(null, root);
}
