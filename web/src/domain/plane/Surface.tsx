/** The top layer of a plane, which takes the pointer and the keys: pan, zoom, hover and lasso. */
import { type Signal, signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { pointer } from "../../ui/Chart";
import { Button } from "../../ui/controls";
import { hideTip } from "../../ui/floating";
import { ICONS } from "../../ui/icons";
import { type Camera, type Frame, underPixel } from "./frame";
import type { Loop } from "./lasso";

const ZOOM = { least: 0.01, most: 50_000, step: 1.6, wheel: 0.002 };
const CLICK_SLACK = 4;
const KEY_STEP = 40;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const TOOL_ICONS = {
  lasso:
    "M7 15.5C4.6 14.4 3 12.6 3 10.5 3 7 7 4.5 12 4.5s9 2.5 9 6-4 6-9 6c-1 0-2-.1-3-.3M8 14.5a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4M8 18c0 1.5-.8 2.5-2 3",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

/** Whether a plain drag selects. It is one switch for all planes. */
const lassoing = signal(false);

export interface Gestures {
  drag(across: number, down: number): void;
  zoom(factor: number, x: number, y: number): void;
  reset(): void;
}

export const zoomedBy = (zoom: number, factor: number) =>
  Math.max(ZOOM.least, Math.min(ZOOM.most, zoom * factor));

export function panAndZoom(frame: Frame, camera: Signal<Camera | null>): Gestures {
  const { x, y, zoom } = frame.camera;
  return {
    drag(across, down) {
      camera.value = { x: x - across / frame.scale, y: y + down / frame.scale, zoom };
    },
    zoom(factor, ...pixel) {
      const [fixedX, fixedY] = underPixel(frame, ...pixel);
      const next = zoomedBy(zoom, factor);
      const kept = zoom / next;
      camera.value = {
        x: fixedX + (x - fixedX) * kept,
        y: fixedY + (y - fixedY) * kept,
        zoom: next,
      };
    },
    reset() {
      camera.value = null;
    },
  };
}

interface SurfaceProps {
  frame: Frame;
  gestures: Gestures;
  onHover(at: [number, number] | null, event: PointerEvent): void;
  onClick(at: [number, number]): void;
  onLasso(loop: Loop): void;
}

export function Surface({ frame, gestures, onHover, onClick, onLasso }: SurfaceProps) {
  const press = useRef<{ last: [number, number]; travel: number } | null>(null);
  const [loop, setLoop] = useState<Loop | null>(null);
  const zoom = (factor: number) => gestures.zoom(factor, frame.width / 2, frame.height / 2);
  const move = (event: PointerEvent) => {
    const at = pointer(event);
    if (!press.current) return onHover(at, event);
    const [across, down] = [at[0] - press.current.last[0], at[1] - press.current.last[1]];
    press.current = { last: at, travel: press.current.travel + Math.hypot(across, down) };
    if (loop) setLoop([...loop, at]);
    else gestures.drag(across, down);
  };
  const release = (event: PointerEvent) => {
    if (event.type === "pointerup" && press.current) {
      if (press.current.travel < CLICK_SLACK) onClick(pointer(event));
      else if (loop) onLasso(loop);
    }
    press.current = null;
    setLoop(null);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    const factor = { "+": ZOOM.step, "=": ZOOM.step, "-": 1 / ZOOM.step }[event.key];
    if (event.ctrlKey || event.metaKey || !(arrow || factor)) return;
    event.preventDefault();
    if (factor) zoom(factor);
    else gestures.drag(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
  };
  return (
    <>
      <div
        class={`surface ${lassoing.value ? "lassoing" : ""}`}
        role="application"
        aria-label="Drag or use the arrow keys to move; shift and drag to select"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          if (event.button) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          press.current = { last: pointer(event), travel: 0 };
          if (event.shiftKey !== lassoing.value) setLoop([pointer(event)]);
          onHover(null, event);
        }}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onPointerLeave={(event) => onHover(null, event)}
        onWheel={(event) => {
          event.preventDefault();
          hideTip();
          gestures.zoom(Math.exp(-event.deltaY * ZOOM.wheel), ...pointer(event));
        }}
      />
      {loop && (
        <svg class="overlay" width={frame.width} height={frame.height} aria-hidden="true">
          <polygon class="brushed" points={loop.join(" ")} />
        </svg>
      )}
      <div class="plane-tools">
        <Button
          icon={TOOL_ICONS.lasso}
          label="Select with a lasso (or shift and drag)"
          pressed={lassoing.value}
          onClick={() => (lassoing.value = !lassoing.value)}
        />
        <Button icon={ICONS.plus} label="Zoom in" onClick={() => zoom(ZOOM.step)} />
        <Button icon={TOOL_ICONS.minus} label="Zoom out" onClick={() => zoom(1 / ZOOM.step)} />
        <Button icon={TOOL_ICONS.fit} label="Reset the view" onClick={gestures.reset} />
      </div>
    </>
  );
}
