import "./shell.css";
import { useEffect } from "preact/hooks";
import { colours, notice, round, screen, study, theme } from "../core/state";
import { Empty } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Menu, Tooltip } from "../ui/floating";
import { FONT } from "../ui/font";
import { Guard } from "../ui/Panel";
import { Summary } from "./Summary";
import { TopBar } from "./TopBar";
import { Workspace } from "./Workspace";

const NOTICE_MS = 4500;

export function App() {
  const variables = Object.entries({ ...colours.value, font: FONT }).map(([name, value]) => [
    `--${name}`,
    value,
  ]);
  return (
    <div
      class="sweepscope"
      data-theme={theme.value}
      style={{ ...Object.fromEntries(variables), colorScheme: theme.value }}
    >
      <Guard>
        <Screen />
      </Guard>
      <Notice />
      <Dialog />
      <Menu />
      <Tooltip />
    </div>
  );
}

function Screen() {
  if (!study.value) return <Empty busy>Opening the study…</Empty>;
  if (!round.value) return <Empty>This study has no rounds yet.</Empty>;
  return (
    <>
      <TopBar study={study.value} round={round.value} />
      {screen.value === "summary" ? (
        <Summary study={study.value} />
      ) : (
        <Workspace round={round.value} />
      )}
    </>
  );
}

function Notice() {
  const shown = notice.value;
  const dismiss = () => {
    notice.value = null;
  };
  useEffect(() => {
    if (!shown || shown.failed) return;
    const timer = setTimeout(dismiss, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) return null;
  return (
    <div class={`notice ${shown.failed ? "failed" : ""}`} role={shown.failed ? "alert" : "status"}>
      {shown.text}
      <button type="button" onClick={dismiss}>
        Dismiss
      </button>
    </div>
  );
}
