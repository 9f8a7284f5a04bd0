/** Controls that the flows and the group map have in common. */
import { useSignal } from "@preact/signals";
import { act, ask, refresh } from "../core/answers";
import { complain } from "../core/state";
import { bound, Select } from "../ui/controls";
import { sizeOptions } from "./attributes";
import type { Sweep } from "./model";

const COLOUR_MODES = [
  ["distinct", "Distinct"],
  ["archetype", "Archetype"],
  ["item", "Similarity"],
] as const;
const LAYOUTS: Record<string, string> = {
  leaves: "Leaf order",
  tsne: "t-SNE",
  umap: "UMAP",
  pacmap: "PaCMAP",
  localmap: "LocalMAP",
  pca: "PCA",
};

export const layoutTitle = (method: string) => LAYOUTS[method] ?? method;

export function ColourChoice({ sweep }: { sweep: Sweep }) {
  return <Select label="Colour" options={COLOUR_MODES} {...bound(sweep.colourBy)} />;
}

export function SizeChoice({ sweep }: { sweep: Sweep }) {
  return <Select label="Size" options={sizeOptions(sweep)} {...bound(sweep.sizeBy)} />;
}

/** The layouts, most faithful first. One that has not been tried is computed when it is chosen. */
export function LayoutChoice({ sweep, dimensions }: { sweep: Sweep; dimensions: 1 | 2 }) {
  const pending = useSignal<string | null>(null);
  const { ranked = [], untried = [] } = sweep.layouts(dimensions) ?? {};
  const options = [
    ...ranked.map(({ method }, at) => [
      method,
      `${ranked.length > 1 ? `${at + 1}. ` : ""}${layoutTitle(method)}`,
    ]),
    ...untried.map((method) => [method, `Try ${layoutTitle(method)}`]),
  ] as [string, string][];
  const choose = async (method: string) => {
    if (untried.includes(method)) {
      const about = { round: sweep.round, dimensions };
      pending.value = method;
      await act("layout", { ...about, method }).finally(() => (pending.value = null));
      refresh((name) => name === "layouts");
      await ask("layouts", about);
    }
    sweep.layoutNames[dimensions].value = method;
  };
  if (!ranked.length) return null;
  return (
    <>
      <Select
        label="Layout"
        value={pending.value ?? sweep.layout(dimensions)?.method ?? ""}
        options={options}
        onChange={(method) => choose(method).catch(complain)}
      />
      {pending.value && <span class="spinner" />}
    </>
  );
}
