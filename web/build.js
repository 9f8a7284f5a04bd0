// Builds the page as one ES module, with its styles and font inside, for all three hosts.
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { writeAtlas } from "./atlas.js";

const FOLDER = "../src/sweepscope/explorer/static";

const { outputFiles, metafile } = await build({
  entryPoints: ["src/main.ts"],
  outdir: FOLDER,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  legalComments: "none",
  loader: { ".woff2": "base64" },
  metafile: true,
  write: false,
});
const output = (suffix) => outputFiles.find((file) => file.path.endsWith(suffix)).text;

/** The licence of each package in the bundle, which has to travel with every report. */
async function licences() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const texts = [...new Set(folders)].sort().map(async (folder) => {
    const text = await readFile(`${folder}/LICENSE`, "utf8").catch(() => "");
    const { name, license } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
    return `${name} (${license})\n${text.replace(/\s+/g, " ").replaceAll("*/", "")}`;
  });
  return `/*\n${(await Promise.all(texts)).join("\n\n")}\n*/`;
}

const script = `const STYLES=${JSON.stringify(output(".css"))};${output(".js")}${await licences()}\n`;
const partial = `${FOLDER}/.partial-${process.pid}`;
await mkdir(FOLDER, { recursive: true });
await writeAtlas(`${FOLDER}/atlas`);
await writeFile(partial, script);
await rename(partial, `${FOLDER}/explorer.js`);
