import { networkInterfaces } from "node:os";
import { nameIn } from "./origins.ts";

/** Gives the addresses of a server that listens here. The first is for this machine. */
export function addressesOf(host: string, port: number): string[] {
  const others = Object.values(networkInterfaces())
    .flatMap((each = []) => each)
    .filter(({ family, internal }) => family === "IPv4" && !internal);
  const names = ["0.0.0.0", "::"].includes(host) ? ["127.0.0.1", ...others.map(({ address }) => address)] : [host];
  return names.map((name) => `http://${nameIn(name)}:${port}/`);
}
