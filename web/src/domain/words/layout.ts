/** Lays words out along a spiral, heaviest in the middle. It only measures them, so any script works. */
import { sum } from "d3-array";
import { textWidth } from "../../ui/font";

export interface Word {
  term: string;
  weight: number;
  /** The term as drawn. */
  text: string;
}

export interface PlacedWord extends Word {
  size: number;
  /** The middle of its box, from the middle of the cloud. */
  x: number;
  y: number;
  width: number;
}

const SMALLEST_FONT = 10;
export const weightAt = (size: number) => (size > 16 ? 600 : 500);

const LARGEST = { least: 19, most: 44, share: 0.165 };
const WORDS_TO_FIT = 24;
const SHRINKS = [1, 0.85, 0.7];
const FILLED = 0.55;
const GAP = 5;
const LINE_HEIGHT = 1.08;
const STEPS = 900;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Words come heaviest first. A word's area grows with its weight, and only the lightest are left out. */
export function layOut(words: Word[], width: number, height: number): PlacedWord[] {
  const wanted = Math.min(words.length, WORDS_TO_FIT / 2);
  let placed: PlacedWord[] = [];
  for (const shrink of SHRINKS) {
    placed = untilFull(words, width, height, shrink);
    if (placed.length >= wanted) break;
  }
  return placed;
}

function untilFull(words: Word[], width: number, height: number, shrink: number): PlacedWord[] {
  const placed: PlacedWord[] = [];
  const heaviest = Math.abs(words[0]?.weight);
  // Where weights are even, the first words would otherwise take all the room.
  const area = sum(
    words.slice(0, WORDS_TO_FIT),
    ({ text, weight }) => (textWidth(text, 100, 600) / 100) * Math.abs(weight / heaviest),
  );
  const fitting = Math.max(LARGEST.least, Math.sqrt((FILLED * width * height) / area));
  const largest =
    shrink * Math.min(LARGEST.most, fitting, LARGEST.share * Math.sqrt(width * height));
  for (const [rank, word] of words.entries()) {
    const wanted = Math.max(SMALLEST_FONT, largest * Math.sqrt(Math.abs(word.weight) / heaviest));
    const natural = textWidth(word.text, wanted, weightAt(wanted));
    const size = wanted * Math.min(1, (width - GAP) / natural);
    const box = { ...word, size, width: (natural * size) / wanted };
    for (let step = 0; step < STEPS; step++) {
      const [reach, angle] = [0.72 * Math.sqrt(step / STEPS), step * GOLDEN_ANGLE + rank];
      const x = reach * Math.cos(angle) * (width - box.width);
      const y = reach * Math.sin(angle) * (height - size);
      const outside =
        Math.abs(x) > (width - box.width) / 2 || Math.abs(y) > (height - size * LINE_HEIGHT) / 2;
      const meets = (other: PlacedWord) =>
        Math.abs(y - other.y) < ((size + other.size) * LINE_HEIGHT) / 2 &&
        Math.abs(x - other.x) < (box.width + other.width) / 2 + GAP;
      if (outside || placed.some(meets)) continue;
      placed.push({ ...box, x, y });
      break;
    }
    if (placed.length <= rank) break;
  }
  return placed;
}
