// Writes Natural Earth's coasts and borders as float32 pairs of longitude and latitude, with a
// pair of NaN after each line. Python cuts out what a study needs, so the bundle stays small.
import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { feature, mesh } from "topojson-client";

const PACKAGE = "node_modules/world-atlas";

/** The atlas is spherical. On a plane a line must not jump at the 180th meridian. */
function unrolled(line) {
  let before = line[0][0];
  return line.map(([lon, lat]) => {
    before = lon - 360 * Math.round((lon - before) / 360);
    return [before, lat];
  });
}

/** Antarctica's ring goes round the pole, so on a plane it has to be closed through it. */
function closed(ring) {
  const [start, end] = [ring[0][0], ring.at(-1)[0]];
  return Math.abs(start - end) < 180 ? ring : [...ring, [end, -90], [start, -90], ring[0]];
}

const packed = (lines) => new Float32Array(lines.flatMap((line) => [...line.flat(), NaN, NaN]));

export async function writeAtlas(folder) {
  if (existsSync(folder)) return;
  const partial = `${folder}.partial-${process.pid}`;
  await mkdir(partial, { recursive: true });
  for (const scale of ["110m", "50m", "10m"]) {
    const world = JSON.parse(await readFile(`${PACKAGE}/countries-${scale}.json`, "utf8"));
    const land = feature(world, world.objects.land).features[0].geometry.coordinates.flat();
    const borders = mesh(world, world.objects.countries, (a, b) => a !== b).coordinates;
    await writeFile(`${partial}/land-${scale}.f32`, packed(land.map(unrolled).map(closed)));
    await writeFile(`${partial}/borders-${scale}.f32`, packed(borders.map(unrolled)));
  }
  await copyFile(`${PACKAGE}/LICENSE`, `${partial}/LICENSE`);
  await rename(partial, folder);
}
