/** The bands between neighbouring visible axes: their shapes, and how they are painted. */
import { svgElement } from "../../ui/svg";
import { countFlows, flowsBetween, type Trace } from "../flows";
import type { Sweep } from "../model";
import type { Flow } from "../types";
import type { Column, Columns, Node } from "./columns";

export interface Band {
  from: Node;
  to: Node;
  /** The flow that it shows; none where an end is folded. */
  flow?: Flow;
  count: number;
  traced: number;
  x0: number;
  x1: number;
  /** Its upper edge at either end. */
  y0: number;
  y1: number;
  thickness: number;
}

export interface Stroke {
  band: Band;
  thickness: number;
  colours: [string, string];
  opacity: number;
}

const HAIRLINE = 0.5;
/** Dots are joined only where a flow is at least this share of its smaller group. */
const LINKED_SHARE = 0.25;

export function bandsBetween(
  sweep: Sweep,
  { byIteration, perRow }: Columns,
  [left, right]: number[],
  [x0, x1]: number[],
  trace?: Trace,
): Band[] {
  const [sources, targets] = [byIteration.get(left), byIteration.get(right)] as Column[];
  const found = new Map<Node, Map<Node, Band>>(sources.nodes.map((node) => [node, new Map()]));
  const add = (flow: Flow, sum: "count" | "traced") => {
    const [from, to] = [sources.nodeOf.get(flow.from), targets.nodeOf.get(flow.to)];
    const bands = from && found.get(from);
    if (!from || !to || !bands) return;
    const whole = from.folded || to.folded ? undefined : flow;
    const band = bands.get(to) ?? {
      ...{ from, to, flow: whole, count: 0, traced: 0 },
      ...{ x0, x1, y0: 0, y1: 0, thickness: 0 },
    };
    bands.set(to, band);
    band[sum] += flow.count;
  };
  for (const flow of flowsBetween(sweep, left, right)) add(flow, "count");
  for (const flow of trace ? countFlows(sweep, left, right, trace.weights) : [])
    add(flow, "traced");
  const bands = [...found.values()].flatMap((each) => [...each.values()]);
  if (!perRow) return asLines(bands);

  // Stacking each end by where the other end lies keeps the bands of a group from crossing.
  bands.sort((a, b) => a.from.y - b.from.y || a.to.y - b.to.y);
  const filled = new Map<Node, number>();
  const stack = (node: Node, thickness: number) => {
    const y = filled.get(node) ?? node.y + (node.height - node.size * perRow) / 2;
    filled.set(node, y + thickness);
    return y;
  };
  for (const band of bands) {
    band.thickness = band.count * perRow;
    band.y0 = stack(band.from, band.thickness);
    band.y1 = stack(band.to, band.thickness);
  }
  return bands;
}

function asLines(bands: Band[]): Band[] {
  for (const band of bands) {
    band.thickness = (2 * band.count) / Math.min(band.from.size, band.to.size);
    band.y0 = band.from.y + (band.from.height - band.thickness) / 2;
    band.y1 = band.to.y + (band.to.height - band.thickness) / 2;
  }
  return bands.filter((band) => band.flow && band.thickness >= 2 * LINKED_SHARE);
}

type Pen = Pick<Path2D, "moveTo" | "lineTo" | "bezierCurveTo">;

function outline(pen: Pen, { x0, x1, y0, y1 }: Band, thickness: number) {
  const [middle, down] = [(x0 + x1) / 2, Math.max(HAIRLINE, thickness)];
  pen.moveTo(x0, y0);
  pen.bezierCurveTo(middle, y0, middle, y1, x1, y1);
  pen.lineTo(x1, y1 + down);
  pen.bezierCurveTo(middle, y1 + down, middle, y0 + down, x0, y0 + down);
}

export function bandPath(band: Band, thickness = band.thickness): string {
  let path = "";
  const write =
    (command: string) =>
    (...numbers: number[]) => {
      path += command + numbers.map((each) => each.toFixed(2)).join(" ");
    };
  outline({ moveTo: write("M"), lineTo: write("L"), bezierCurveTo: write("C") }, band, thickness);
  return `${path}Z`;
}

/** The thinnest band under a point, since that is the hardest to reach. */
export function bandAt(bands: Band[], x: number, y: number): Band | undefined {
  let best: { band: Band; rank: number } | undefined;
  for (const band of bands) {
    if (x < band.x0 || x > band.x1) continue;
    // Newton's method finds the curve's parameter at x.
    const wanted = (x - band.x0) / (band.x1 - band.x0);
    let t = wanted;
    for (let step = 0; step < 4; step++) {
      t -= (1.5 * t - 1.5 * t * t + t ** 3 - wanted) / (1.5 - 3 * t + 3 * t * t);
    }
    const upper = band.y0 + (band.y1 - band.y0) * t * t * (3 - 2 * t);
    const miss = Math.max(upper - y, y - upper - band.thickness);
    const rank = miss > 0.5 ? 1e6 + miss : band.thickness;
    if (miss < 3 && (!best || rank < best.rank)) best = { band, rank };
  }
  return best?.band;
}

export function paintBands(context: CanvasRenderingContext2D, strokes: Stroke[]) {
  for (const { band, thickness, colours, opacity } of strokes) {
    // A gradient costs several times a plain fill, and cannot be seen in a short hairline.
    if (colours[0] === colours[1] || thickness * (band.x1 - band.x0) < 30) {
      context.fillStyle = colours[0];
    } else {
      context.fillStyle = context.createLinearGradient(band.x0, 0, band.x1, 0);
      context.fillStyle.addColorStop(0, colours[0]);
      context.fillStyle.addColorStop(1, colours[1]);
    }
    context.globalAlpha = opacity;
    context.beginPath();
    outline(context, band, thickness);
    context.fill();
  }
}

export function bandElements(strokes: Stroke[]): SVGElement[] {
  const gradients = new Map<string, SVGElement>();
  const paths = strokes.map(({ band, thickness, colours, opacity }) => {
    const id = `band${colours.join("").replaceAll("#", "-")}`;
    if (!gradients.has(id)) {
      const stops = colours.map((ink, offset) => svgElement("stop", { offset, "stop-color": ink }));
      gradients.set(id, svgElement("linearGradient", { id }));
      gradients.get(id)?.append(...stops);
    }
    const d = bandPath(band, thickness);
    return svgElement("path", { d, fill: `url(#${id})`, "fill-opacity": opacity });
  });
  return [...gradients.values(), ...paths];
}
