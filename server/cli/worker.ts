import { LIBRARY_IDS } from "#dsl";
import { Workshop } from "../engines/workshop.ts";
import { createLog } from "../log.ts";
import { connect } from "../queue/redis/connection.ts";
import { SeatWorker } from "../queue/redis/worker.ts";
import { allowedCores, shareCores } from "../running/cores.ts";
import { Seat } from "../running/seat.ts";
import { closeOnSignal, equip } from "./lifetime.ts";
import type { WorkerFlags } from "./server-options.ts";

export async function workerCommand(flags: WorkerFlags): Promise<void> {
  const [log, shares] = [createLog(flags.logLevel), shareCores(allowedCores(), flags)];
  const libraries = flags.library ?? [...LIBRARY_IDS];
  const workshop = new Workshop(({ library, runtime }) => runtime === "native" && libraries.includes(library));
  const redis = await connect(flags.queue, log);
  const seats = shares.seats.map((cores) => new Seat(cores, workshop));
  void equip(workshop, log, () => seats.some(({ isBusy }) => isBusy));
  const workers = seats.map((seat) => new SeatWorker(seat, redis, log));
  closeOnSignal(log, async () => {
    await Promise.all(workers.map((worker) => worker.close()));
  });
  log.info({ seats: seats.map(({ id }) => id), cores: shares.seats, libraries }, "Taking runs");
  console.log(`The worker is taking runs from ${new URL(flags.queue).host}.`);
}
