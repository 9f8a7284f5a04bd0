import { type Host, liveHost } from "./host";

export function serverHost(): Host {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  return liveHost(async (body) => {
    const headers = { Authorization: `Bearer ${token}` };
    const reply = await fetch("ask", { method: "POST", headers, body }).catch(() => {
      throw new Error("The explorer has stopped. Run `sweepscope view` again.");
    });
    if (!reply.ok) throw new Error(await reply.text());
    return new Uint8Array(await reply.arrayBuffer());
  });
}
