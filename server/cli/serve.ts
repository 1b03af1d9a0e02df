import type { AddressInfo } from "node:net";
import { messageOf } from "#runtime";
import { Workshop } from "../engines/workshop.ts";
import { createApp } from "../http/app.ts";
import { showBuilds } from "./engines.ts";

export async function serveCommand({
  port,
  host,
  dataDir,
}: {
  port: number;
  host: string;
  dataDir?: string;
}): Promise<void> {
  const workshop = new Workshop();
  const app = await createApp({ workshop, dataDir });
  await app.listen({ port, host }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE" ? new Error(`Port ${port} is in use. Choose another with --port.`) : error;
  });
  const address = app.server.address() as AddressInfo;
  console.log(`FHE Playground is at http://${host.includes(":") ? `[${host}]` : host}:${address.port}/`);
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => app.close().finally(() => process.exit()));

  showBuilds(workshop);
  await workshop.buildAll();
  await workshop
    .calibrateAll(false)
    .catch((error) => console.error(`Estimates are not calibrated. ${messageOf(error)}`));
}
