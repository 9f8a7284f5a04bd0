import { effect } from "@preact/signals";
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Size {
  width: number;
  height: number;
}

export function useSize(box: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

interface ChartProps {
  label: string;
  /** Without it, the chart fills the room that its panel has left. */
  height?: number;
  children(size: Size): ComponentChildren;
}

/** Stacks the svg and canvas layers that `children` draws. Its panel can save them as one. */
export function Chart({ label, height, children }: ChartProps) {
  const box = useRef<HTMLElement>(null);
  const size = useSize(box);
  const style = height === undefined ? undefined : { flex: "none", height: `${height}px` };
  return (
    <figure class="chart" aria-label={label} ref={box} style={style}>
      {size.width > 0 && size.height > 0 && children(size)}
    </figure>
  );
}

/** SVG elements that stand for a canvas in a saved figure. */
export const vectorTwins = new WeakMap<Element, () => SVGElement[]>();

interface CanvasProps extends Size {
  /** Draws in CSS pixels. It runs again when it is another function or a signal it read changes. */
  draw(context: CanvasRenderingContext2D): void;
  vectors?(): SVGElement[];
}

export function Canvas({ width, height, draw, vectors }: CanvasProps) {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    if (vectors) vectorTwins.set(canvas, vectors);
    return effect(() => {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      context.scale(devicePixelRatio, devicePixelRatio);
      draw(context);
    });
  }, [width, height, draw]);
  return <canvas ref={ref} style={{ width: `${width}px`, height: `${height}px` }} />;
}

/** Where a pointer event falls within the element that handles it. */
export function pointer(event: MouseEvent): [number, number] {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}
