/** Keeps the round, the view and the theme in the page's address, so that a reload finds them. */
import { effect } from "@preact/signals";
import { live } from "../core/answers";
import { activeView } from "../core/registry";
import { roundNumber, screen, theme } from "../core/state";

export function keepInAddress() {
  const address = new URL(location.href);
  const [view, shade] = ["view", "theme"].map((name) => address.searchParams.get(name));
  const usual = theme.peek();
  if (shade === "light" || shade === "dark") theme.value = shade;
  const first = view ?? (live() ? "final" : "summary");
  screen.value = first === "summary" || first === "final" ? first : "explore";
  if (screen.value === "explore" && first !== "explore") activeView.value = first;
  effect(() => {
    const kept = {
      round: roundNumber.value,
      view: (screen.value === "explore" && activeView.value) || screen.value,
      theme: theme.value === usual ? undefined : theme.value,
    };
    for (const [name, value] of Object.entries(kept)) {
      if (value === undefined) address.searchParams.delete(name);
      else address.searchParams.set(name, `${value}`);
    }
    // A report that is shown inside another page has no address of its own.
    if (window === top) history.replaceState(null, "", address);
  });
}
