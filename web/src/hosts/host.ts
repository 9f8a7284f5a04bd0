import { pack, unpack } from "./wire";

export type Args = Record<string, unknown>;

/** Where answers come from: the server, a notebook's kernel, or the report's own file. */
export interface Host {
  /** Whether Python is there to compute and to write to the study. */
  live: boolean;
  offers(name: string, args: Args): boolean;
  ask<T>(name: string, args: Args): Promise<T>;
}

/** Equal for equal requests, whatever the order of their arguments. */
export function requestKey(name: string, args: Args): string {
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  return JSON.stringify([name, given.sort(([a], [b]) => (a < b ? -1 : 1))]);
}

/** A host that reaches `explorer.requests.respond` through `send`. */
export function liveHost(send: (message: Uint8Array<ArrayBuffer>) => Promise<Uint8Array>): Host {
  return {
    live: true,
    offers: () => true,
    async ask<T>(name: string, args: Args) {
      const reply = unpack<{ answer: T; error?: string }>(await send(pack({ name, args })));
      if (reply.error !== undefined) throw new Error(reply.error);
      return reply.answer;
    },
  };
}
