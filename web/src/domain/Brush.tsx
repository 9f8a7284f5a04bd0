/** A range dragged along one axis of an SVG. A drag within it moves it; a click clears it. */
import { useRef } from "preact/hooks";
import { pointer } from "../ui/Chart";

export type Span = [number, number];

interface BrushProps {
  label: string;
  x: number;
  y: number;
  width: number;
  height: number;
  vertical?: boolean;
  /** In the SVG's pixels, low to high. */
  span: Span | null;
  onChange(span: Span | null): void;
  onHover?(at: [number, number] | null, event: PointerEvent): void;
}

const CLICK_SLACK = 3;

export function Brush({ label, vertical, span, onChange, onHover, ...box }: BrushProps) {
  const press = useRef<{ from: number; held: Span | null; dragged: boolean } | null>(null);
  const [low, high] = vertical ? [box.y, box.y + box.height] : [box.x, box.x + box.width];
  const within = (at: number, least = low, most = high) => Math.max(least, Math.min(most, at));
  const place = (event: PointerEvent): [number, number] => {
    const [x, y] = pointer(event);
    return [x + box.x, y + box.y];
  };
  const along = (event: PointerEvent) => place(event)[vertical ? 1 : 0];
  const move = (event: PointerEvent) => {
    if (!press.current) return onHover?.(place(event), event);
    const { from, held } = press.current;
    const at = along(event);
    press.current.dragged ||= Math.abs(at - from) > CLICK_SLACK;
    if (!press.current.dragged) return;
    if (!held) return onChange([within(Math.min(from, at)), within(Math.max(from, at))]);
    const shift = within(at - from, low - held[0], high - held[1]);
    onChange([held[0] + shift, held[1] + shift]);
  };
  const shown =
    span &&
    (vertical
      ? { x: box.x + box.width / 2 - 7, width: 14, y: span[0], height: span[1] - span[0] }
      : { ...box, x: span[0], width: span[1] - span[0] });
  return (
    <>
      {shown && <rect class="brushed" {...shown} />}
      <rect
        class="brush"
        aria-label={label}
        {...box}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          const from = along(event);
          const held = span && from > span[0] && from < span[1] ? span : null;
          press.current = { from, held, dragged: false };
          onHover?.(null, event);
        }}
        onPointerMove={move}
        onPointerUp={() => {
          if (press.current && !press.current.dragged) onChange(null);
          press.current = null;
        }}
        onPointerLeave={(event) => onHover?.(null, event)}
      />
    </>
  );
}
