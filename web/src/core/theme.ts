import { computed, signal } from "@preact/signals";

const THEMES = {
  light: {
    page: "#f3f4f6",
    surface: "#ffffff",
    raised: "#f6f7f9",
    line: "#e1e4e9",
    grid: "#eceef1",
    text: "#1a1f29",
    muted: "#5d6675",
    faint: "#98a0ad",
    accent: "#2757d6",
    noise: "#b4b9c2",
    folded: "#b3a288",
    incoming: "#14307f",
    outgoing: "#e8730c",
    membership: "#3b76d9",
    outlier: "#dc4b45",
    good: "#17794a",
    warn: "#a35f00",
    bad: "#c5322d",
  },
  dark: {
    page: "#0e1014",
    surface: "#171a20",
    raised: "#20242c",
    line: "#2d323c",
    grid: "#23272f",
    text: "#e7eaf0",
    muted: "#a0a8b6",
    faint: "#687080",
    accent: "#82a6ff",
    noise: "#5a606c",
    folded: "#968a73",
    incoming: "#8fabff",
    outgoing: "#ff9a3d",
    membership: "#6a9df2",
    outlier: "#f0736d",
    good: "#55c78f",
    warn: "#e9b04e",
    bad: "#f5827c",
  },
};

export const theme = signal<keyof typeof THEMES>(
  matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
);

/** The theme's colours, for canvases. Styles have each as a variable, such as --muted. */
export const colours = computed(() => THEMES[theme.value]);
