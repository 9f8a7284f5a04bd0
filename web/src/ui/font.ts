import latin from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
import { fromBase64 } from "../hosts/wire";

const FAMILY = "Sweepscope Inter";

export const FONT = `"${FAMILY}", Inter, system-ui, "Segoe UI", Helvetica, Arial, sans-serif`;

/** For saved figures, which cannot see the page's fonts. */
export const FONT_FACE = `@font-face{font-family:"${FAMILY}";font-weight:100 900;src:url(data:font/woff2;base64,${latin})}`;

export async function loadFont() {
  document.fonts.add(await new FontFace(FAMILY, fromBase64(latin), { weight: "100 900" }).load());
}

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export function textWidth(text: string, size = 11, weight = 400): number {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}
