/** A relay in front of a server on loopback, which keeps every byte that passes. */

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface Recorder {
  address: string;
  /** This is all that has gone either way, one connection and direction after another. */
  traffic(): Buffer;
  close(): void;
}

export async function record(target: string): Promise<Recorder> {
  const [streams, sockets] = [[] as Buffer[][], new Set<Socket>()];
  const relay = (from: Socket, to: Socket): void => {
    const chunks: Buffer[] = [];
    streams.push(chunks);
    sockets.add(from);
    from
      .on("data", (chunk) => chunks.push(chunk))
      .on("error", () => to.destroy())
      .pipe(to);
  };
  const server = createServer((client) => {
    const upstream = connect(Number(new URL(target).port), "127.0.0.1");
    relay(client, upstream);
    relay(upstream, client);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    traffic: () => Buffer.concat(streams.flat()),
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
