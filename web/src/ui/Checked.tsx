/** A language model's words, with each number that failed its check struck out where it stands. */
import type { QuotedNumber } from "#answers";
import { number } from "../core/format";

const NUMBER = /([-−]?\d(?:[\d,]*\d)?(?:\.\d+)?)/;

export function Checked({ text, quotes = [] }: { text: string; quotes?: QuotedNumber[] }) {
  const wrong = quotes.filter((quote) => !quote.supported && text.includes(quote.text));
  return text.split(NUMBER).map((part, at) => {
    const value = Math.abs(Number(part.replaceAll(",", "").replace("−", "")));
    const quote = at % 2 === 1 && wrong.find(({ quoted }) => Math.abs(quoted) === value);
    if (!quote) return part;
    return (
      <>
        <del>{part}</del>{" "}
        <span class="badge bad">
          {quote.measured === null ? "not measured" : `measured: ${number(quote.measured)}`}
        </span>
      </>
    );
  });
}
