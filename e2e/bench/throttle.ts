import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { Transform } from "node:stream";

/**
 * A slow link to a server on loopback, shared by every connection. The browser's own throttling would miss what its
 * workers fetch.
 */
export async function throttled(
  address: string,
  bitsPerSecond: number,
  delayMs: number,
): Promise<{ address: string; bytes(): number; close(): void }> {
  let [freeAt, bytes] = [0, 0];
  const link = createServer((near) => {
    const far = connect(Number(new URL(address).port), "127.0.0.1");
    const slow = new Transform({
      transform(chunk: Buffer, _encoding, done): void {
        bytes += chunk.length;
        freeAt = Math.max(freeAt, performance.now()) + (8000 * chunk.length) / bitsPerSecond;
        setTimeout(done, freeAt - performance.now(), null, chunk);
      },
    });
    near.on("data", (chunk) => setTimeout(() => far.write(chunk), delayMs)).on("close", () => far.destroy());
    far.pipe(slow).pipe(near);
    for (const socket of [near, far]) socket.on("error", () => near.destroy());
  }).listen(0, "127.0.0.1");
  await once(link, "listening");
  return {
    address: `http://127.0.0.1:${(link.address() as AddressInfo).port}/`,
    bytes: () => bytes,
    close: () => void link.close(),
  };
}
