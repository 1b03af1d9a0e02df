import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { Transform, type TransformCallback } from "node:stream";

/** It is one direction of the link, and each connection has a stream of it. */
function direction(bitsPerSecond: number): { stream(): Transform; bytes(): number } {
  let [freeAt, bytes] = [0, 0];
  const transform = (chunk: Buffer, _encoding: string, done: TransformCallback): void => {
    bytes += chunk.length;
    freeAt = Math.max(freeAt, performance.now()) + (8000 * chunk.length) / bitsPerSecond;
    setTimeout(done, freeAt - performance.now(), null, chunk);
  };
  return { stream: () => new Transform({ transform }), bytes: () => bytes };
}

/**
 * A slow link to a server on loopback, shared by every connection. The browser's own throttling would miss what its
 * workers fetch.
 */
export async function throttled(
  address: string,
  bitsPerSecond: number,
  delayMs: number,
): Promise<{ address: string; bytes(): number; sentBytes(): number; close(): void }> {
  const [down, up] = [direction(bitsPerSecond), direction(bitsPerSecond)];
  const link = createServer((near) => {
    const far = connect(Number(new URL(address).port), "127.0.0.1");
    near.pipe(up.stream()).on("data", (chunk) => setTimeout(() => far.write(chunk), delayMs));
    near.on("close", () => far.destroy());
    far.pipe(down.stream()).pipe(near);
    for (const socket of [near, far]) socket.on("error", () => near.destroy());
  }).listen(0, "127.0.0.1");
  await once(link, "listening");
  return {
    address: `http://127.0.0.1:${(link.address() as AddressInfo).port}/`,
    bytes: down.bytes,
    sentBytes: up.bytes,
    close: () => void link.close(),
  };
}
