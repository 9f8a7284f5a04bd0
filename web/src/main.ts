import "./ui/tokens.css";
import "./ui/ui.css";
import "./study/index";
import "./sweep/index";
import "./domain/index";
import "./tuning/index";
import { reportHost } from "./hosts/report";
import { serverHost } from "./hosts/server";
import { keepInAddress } from "./shell/address";
import { lookForChanges, mount } from "./shell/mount";

export { default } from "./hosts/widget";

const PULSE_MS = 1500;

// The server and the report give the bundle a page of its own; a notebook calls the widget.
const page = document.getElementById("sweepscope-page");
if (page) {
  const asked = Number(new URLSearchParams(location.search).get("round"));
  const host = page.dataset.host === "report" ? reportHost() : serverHost();
  mount(page, host, { round: asked || undefined });
  keepInAddress();
  // A notebook's kernel is left in peace, and asked only when the pointer comes back.
  const poll = () => setTimeout(() => lookForChanges().finally(poll), PULSE_MS);
  if (host.live) poll();
}
