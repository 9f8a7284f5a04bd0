/** What floats above the page: the tooltip and the menu. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Point {
  clientX: number;
  clientY: number;
}

export interface MenuItem {
  title: string;
  detail?: string;
  disabled?: boolean;
  run(): void;
}

const EDGE = 8;

const tip = signal<{ at: Point; content: ComponentChildren } | null>(null);
const menu = signal<{ at: Point; title: string; items: MenuItem[] } | null>(null);

/** The pointer, or for a key press the corner of the element that took it. */
function placeOf(from: Point | Event): Point {
  if ("clientX" in from && (from.clientX || from.clientY)) {
    return { clientX: from.clientX, clientY: from.clientY };
  }
  const box = ((from as Event).currentTarget as Element).getBoundingClientRect();
  return { clientX: box.left, clientY: box.bottom };
}

export function showTip(from: Point | Event, content: ComponentChildren) {
  if (!menu.peek()) tip.value = { at: placeOf(from), content };
}

export function hideTip() {
  tip.value = null;
}

export function showMenu(from: Point | Event, title: string, items: MenuItem[]) {
  hideTip();
  menu.value = { at: placeOf(from), title, items };
}

/** Puts a box beside a point, on whichever side keeps it inside the explorer. */
function usePlacing(at: Point | undefined, gap: number) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box || !at) return;
    const frame = (box.parentElement as HTMLElement).getBoundingClientRect();
    const place = (point: number, size: number, room: number) =>
      Math.max(EDGE, point + gap + size + EDGE > room ? point - gap - size : point + gap);
    const x = place(at.clientX - frame.left, box.offsetWidth, frame.width);
    const y = place(at.clientY - frame.top, box.offsetHeight, frame.height);
    box.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  });
  return ref;
}

export function Tooltip() {
  const ref = usePlacing(tip.value?.at, 14);
  if (!tip.value) return null;
  return (
    <div class="floating tooltip" role="tooltip" ref={ref}>
      {tip.value.content}
    </div>
  );
}

export function Menu() {
  const open = menu.value;
  const ref = usePlacing(open?.at, 2);
  const buttons = () => [...(ref.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];
  useLayoutEffect(() => {
    if (!ref.current) return;
    const opener = (ref.current.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;
    buttons()[0]?.focus();
    return () => opener?.focus({ preventScroll: true });
  }, [open]);
  if (!open) return null;
  const close = (event: Event) => {
    event.preventDefault();
    menu.value = null;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape" || event.key === "Tab") close(event);
    if (!step) return;
    event.preventDefault();
    const all = buttons();
    all.at((all.indexOf(event.target as HTMLElement) + step) % all.length)?.focus();
  };
  return (
    <>
      <div class="backdrop" aria-hidden="true" onClick={close} onContextMenu={close} />
      <div
        class="floating menu"
        role="menu"
        aria-label={open.title}
        ref={ref}
        onKeyDown={onKeyDown}
      >
        <h4>{open.title}</h4>
        {open.items.map(({ title, detail, disabled, run }) => (
          <button
            type="button"
            role="menuitem"
            disabled={disabled}
            onClick={(event) => {
              close(event);
              run();
            }}
          >
            {title}
            {detail && <small>{detail}</small>}
          </button>
        ))}
      </div>
    </>
  );
}
