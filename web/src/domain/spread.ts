/** Ascending positions moved as little as keeps them `gap` apart, between `low` and `high`. */
export function spread(wanted: number[], gap: number, low: number, high: number): number[] {
  const places = [...wanted];
  for (const at of places.keys())
    places[at] = Math.max(places[at], at ? places[at - 1] + gap : low);
  for (const at of [...places.keys()].reverse()) {
    places[at] = Math.min(places[at], at < places.length - 1 ? places[at + 1] - gap : high);
  }
  return places;
}
