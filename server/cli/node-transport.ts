import { EventSource } from "eventsource";
import type { Transport } from "#private";

const CHUNK_BYTES = 2 ** 16;

export const nodeTransport: Transport = {
  openStream: (url) => new EventSource(url),
  upload(url, headers, bytes, { signal = null, onSent }) {
    // `fetch` asks for the next chunk as the connection takes the last, which tells how far it has come.
    async function* chunks(): AsyncGenerator<Uint8Array> {
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
        onSent?.(at);
        yield bytes.subarray(at, at + CHUNK_BYTES);
      }
    }
    const init = { method: "POST", headers: { ...headers, "content-length": `${bytes.length}` }, duplex: "half" };
    return fetch(url, { ...init, signal, body: chunks() } as unknown as RequestInit);
  },
};
