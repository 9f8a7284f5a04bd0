/**
 * All that the page works out as Python does, because a report must do so offline for any group,
 * flow or selection. tests/explorer/twins.json holds both to the same cases.
 */
type Labels = ArrayLike<number>;
export type Term = [term: string, weight: number];

/** The summed weight of each pair of labels that has any. */
export function overlap(left: Labels, right: Labels, groups: number, weights: Labels) {
  const [width, counts] = [groups + 1, new Map<number, number>()];
  for (let at = 0; at < weights.length; at++) {
    const pair = (left[at] + 1) * width + right[at] + 1;
    if (weights[at]) counts.set(pair, (counts.get(pair) ?? 0) + weights[at]);
  }
  const pairs = [...counts.keys()];
  return {
    source: pairs.map((pair) => Math.floor(pair / width) - 1),
    target: pairs.map((pair) => (pair % width) - 1),
    count: [...counts.values()],
  };
}

/** For members of `group`, their label in `other`, where noise follows its `groups`. Else -1. */
export const transitions = (own: Labels, group: number, other: Labels, groups: number) =>
  Int32Array.from(own, (label, at) => (label !== group ? -1 : other[at] < 0 ? groups : other[at]));

/** 0 for left only, 1 for shared, 2 for right only, and -1 for neither end of a flow. */
export const flowEnds = (left: Labels, source: number, right: Labels, target: number) =>
  Int32Array.from(left, (label, at) =>
    right[at] === target ? (label === source ? 1 : 2) : label === source ? 0 : -1,
  );

export function largest(terms: string[], weights: Float32Array, most: number): Term[] {
  const best: Term[] = [];
  weights.forEach((weight, at) => {
    if (weight <= (best[most - 1]?.[1] ?? 0)) return;
    best.push([terms[at], weight]);
    best.sort((a, b) => b[1] - a[1]);
  });
  return best.slice(0, most);
}

/** The terms whose weight falls most, and those whose weight rises most. */
export function movedTerms(terms: string[], old: Float32Array, now: Float32Array, most: number) {
  const moved = (sign: number) => now.map((weight, at) => sign * (weight - old[at]));
  return {
    lost: largest(terms, moved(-1), most).map(([term, fall]): Term => [term, -fall]),
    gained: largest(terms, moved(1), most),
  };
}

/** Text that a spreadsheet would run as a formula gets an apostrophe. */
export const defused = (text: string) =>
  /^'*(\s*[=+\-@＝＋－＠]|[\t\r])/.test(text) && !/^[-+]\d+(\.\d+)?$/.test(text)
    ? `'${text}`
    : text;
