/** Features in their own units, or genes. See explorer/answers/variables.py. */

import { useId, useState } from "preact/hooks";
import type { Variables } from "#answers";
import { answer, live } from "../core/answers";
import { notice, round } from "../core/state";

export type Values = Float32Array | Float64Array;

const MOST_SUGGESTIONS = 30;

export const variable = (name: string) => answer("variable", { round: round.value?.number, name });

interface SearchProps {
  variables: Variables;
  label: string;
  onPick(name: string): void;
}

/** A box that completes names, since there can be tens of thousands. */
export function VariableSearch({ variables: { names, genes }, label, onPick }: SearchProps) {
  const [typed, setTyped] = useState("");
  const list = useId();
  const matching = (text: string) =>
    names.filter((name) => name.toLowerCase().includes(text.toLowerCase()));
  const suggestions = matching(typed.trim());
  if (typed) suggestions.sort((a, b) => a.length - b.length);
  const pick = (text: string) => {
    const name = names.includes(text)
      ? text
      : matching(text).find((each) => each.length === text.length);
    if (name) {
      setTyped("");
      onPick(name);
    } else if (text) {
      const where = live() ? "The data has" : "This report holds";
      notice.value = { text: `${where} no ${genes ? "gene" : "feature"} called ${text}.` };
    }
  };
  return (
    <>
      <input
        type="search"
        class="variable-search"
        aria-label={label}
        placeholder={label}
        list={list}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => pick(event.currentTarget.value.trim())}
      />
      <datalist id={list}>
        {suggestions.slice(0, MOST_SUGGESTIONS).map((name) => (
          <option value={name} />
        ))}
      </datalist>
    </>
  );
}
