/** Where each item starts and on which line, when items of these widths are set like words. */
export function wrapped(spans: number[], width: number, gap = 0) {
  let [x, line] = [0, 0];
  const places = spans.map((span) => {
    if (x + span > width) [x, line] = [0, line + 1];
    const place = { x, line };
    x += span + gap;
    return place;
  });
  return { places, lastLine: line };
}
