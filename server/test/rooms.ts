import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { TaughtRoom } from "../../e2e/rooms.ts";
import { serve, temporaryFolder } from "./serving.ts";

export const TOKEN = "chalk";

export const total = {
  source: `input EncInt[] pay in [0, 1000] = {1, 2};
    int main() { EncInt sum; for (int i = 0; i < pay.size; i++) sum += pay[i]; print(sum); print(pay.size); }`,
  backend: "seal-bfv",
};

/** A server with a token and a data folder, which comes back at the same address after `restart`. */
export async function school(flags = "", folder = temporaryFolder()) {
  const start = (more = "") => serve(`--token ${TOKEN} --data-dir ${folder} ${flags} ${more}`);
  let server = await start();
  const { user, student, address } = server;
  const opener = await user({ authorization: `Bearer ${TOKEN}` }).arrive();
  async function create(request = total, capacity = 3) {
    const room = await TaughtRoom.create(opener, request, capacity);
    onTestFinished(() => room.dispose());
    return room;
  }
  return {
    folder,
    user,
    student,
    opener,
    create,
    log: () => server.log,
    open: async (request, capacity, own) => (await create(request, capacity)).equip(own),
    async restart(signal = "SIGKILL", meanwhile = () => {}) {
      await server.stop(signal);
      meanwhile();
      server = await start(`--port ${new URL(address).port}`);
    },
    files: () =>
      ["private", "rooms"].flatMap((part) => (existsSync(join(folder, part)) ? readdirSync(join(folder, part)) : [])),
  };
}
