import { type Args, type Host, requestKey } from "./host";
import { fromBase64, unpack } from "./wire";

const textOf = (id: string) => document.getElementById(id)?.textContent ?? "";

/** Answers from the report's own file. Each is unpacked only when a view needs it. */
export function reportHost(): Host {
  const index: [string, Args, string][] = JSON.parse(textOf("index"));
  const stored = new Map(index.map(([name, args, id]) => [requestKey(name, args), id]));
  return {
    live: false,
    offers: (name, args) => stored.has(requestKey(name, args)),
    async ask<T>(name: string, args: Args) {
      const id = stored.get(requestKey(name, args));
      if (!id) throw new Error("This report does not hold that. `sweepscope view` can compute it.");
      const packed = new Blob([fromBase64(textOf(id))]).stream();
      const message = new Response(packed.pipeThrough(new DecompressionStream("deflate")));
      return unpack<T>(new Uint8Array(await message.arrayBuffer()));
    },
  };
}
