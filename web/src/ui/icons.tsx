/** Stroked paths on a 24 x 24 grid. */
export const ICONS = {
  save: "M12 4v11m-4-4 4 4 4-4M5 19h14",
  close: "M6 6l12 12M18 6 6 18",
  expand: "M14 5h5v5M10 19H5v-5M19 5l-5 5M5 19l5-5",
  shrink: "M19 10h-5V5M5 14h5v5M14 10l6-6M10 14l-6 6",
  pin: "M9 4h6l-1 6 3 4H7l3-4zM12 14v6",
  plus: "M12 5v14M5 12h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  more: "M5 7h14M5 12h14M5 17h14",
  down: "M7 10l5 5 5-5",
  up: "M7 14l5-5 5 5",
  left: "M14 7l-5 5 5 5",
  right: "M10 7l5 5-5 5",
  help: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M12 11v5M12 8v.1",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5v4M9 15v4",
  edit: "M5 19l1-4L16.5 4.5l3 3L9 18zM14 7l3 3",
};

export function Icon({ path, size = 16 }: { path: string; size?: number }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
