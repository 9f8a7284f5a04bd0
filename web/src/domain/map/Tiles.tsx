/** Street tiles, fetched only once the user has switched them on. */
import { type Signal, signal } from "@preact/signals";
import { complain, theme } from "../../core/state";
import { Canvas } from "../../ui/Chart";
import { type Frame, placed } from "../plane/frame";

const TILE_PIXELS = 256;
const DEEPEST_LEVEL = 19;
const TILES_KEPT = 400;
/** Grey, so that colour stays with the data. */
const LOOKS = { light: "grayscale(1) opacity(0.75)", dark: "grayscale(1) invert(1) opacity(0.7)" };

const tiles = new Map<string, Signal<HTMLImageElement | null>>();
let complained = false;

function tileAt(address: string) {
  let tile = tiles.get(address);
  if (!tile) {
    const loaded = signal<HTMLImageElement | null>(null);
    const image = new Image();
    // Without CORS the canvas could not be saved. The page's own address holds its token.
    image.crossOrigin = "anonymous";
    image.referrerPolicy = "origin";
    image.onload = () => (loaded.value = image);
    image.onerror = () => {
      if (!complained) complain("Street tiles could not be fetched. The map works without them.");
      complained = true;
    };
    image.src = address;
    tile = loaded;
  }
  tiles.delete(address);
  tiles.set(address, tile);
  if (tiles.size > TILES_KEPT) tiles.delete(tiles.keys().next().value as string);
  return tile.value;
}

export function Tiles({ frame, template }: { frame: Frame; template: string }) {
  const draw = (context: CanvasRenderingContext2D) => {
    const fitting = Math.round(Math.log2((360 * frame.scale) / TILE_PIXELS));
    const level = Math.max(0, Math.min(DEEPEST_LEVEL, fitting));
    const count = 2 ** level;
    const step = 360 / count;
    const [left, bottom, right, top] = frame.window;
    const column = (x: number) => Math.floor((Math.max(-540, Math.min(540, x)) + 180) / step);
    const row = (y: number) => Math.floor((180 - y) / step);
    context.filter = LOOKS[theme.value];
    for (let y = Math.max(0, row(top)); y <= Math.min(count - 1, row(bottom)); y++) {
      for (let x = column(left); x <= column(right); x++) {
        const parts: Record<string, number> = { z: level, x: ((x % count) + count) % count, y };
        const image = tileAt(template.replace(/\{([zxy])\}/g, (_, key) => `${parts[key]}`));
        const corner = (across: number, down: number) =>
          placed(frame.matrix, across * step - 180, 180 - down * step).map(Math.round);
        const [[x0, y0], [x1, y1]] = [corner(x, y), corner(x + 1, y + 1)];
        if (image) context.drawImage(image, x0, y0, x1 - x0, y1 - y0);
      }
    }
  };
  return <Canvas width={frame.width} height={frame.height} draw={draw} />;
}
