/** A teacher and students who use a room's routes with real keys, for the tests and the benchmark. */

import {
  type CompileRequest,
  disclose,
  hasTeacherInputs,
  type Interface,
  type OpenedRoom,
  openInterface,
  PARTICIPANT,
  type RoomEvent,
  type RoomView,
} from "#dsl";
import { bearer, Client } from "#private";
import type { Host } from "#runtime";
import { nodeHost } from "../server/engines/host.ts";
import { ApiClient } from "./api-client.ts";

const hostFor = (): Host => nodeHost("native");

export async function succeeding(responding: Promise<Response>): Promise<Response> {
  const response = await responding;
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return response;
}

export async function bytesOf(responding: Promise<Response>): Promise<Uint8Array> {
  return new Uint8Array(await (await succeeding(responding)).arrayBuffer());
}

export function upload(user: ApiClient, route: string, body: Uint8Array | ReadableStream): Promise<Response> {
  const headers = { "content-type": "application/octet-stream" };
  return user.call(route, { method: "POST", headers, body, duplex: "half" } as RequestInit);
}

export function roomRequest(request: CompileRequest, capacity: number, title = "A question"): object {
  const { summary, disclosure } = disclose(request, { runtime: "native", room: { capacity } });
  if (!disclosure) throw new Error(summary.diagnostics[0].message);
  return { title, capacity, program: disclosure.sent };
}

export class TaughtRoom {
  /** This user has the room's own token, and not the server's. */
  readonly teacher: ApiClient;
  readonly route: string;
  private encrypter: Promise<Client> | undefined;

  private constructor(
    readonly given: NonNullable<OpenedRoom["room"]>,
    readonly keys: Client,
    address: string,
  ) {
    this.teacher = new ApiClient(address, bearer(given.teacherToken));
    this.route = `api/rooms/${given.id}`;
  }

  /** The room then waits for `equip`. */
  static async create(
    opener: ApiClient,
    request: CompileRequest,
    capacity: number,
    title?: string,
  ): Promise<TaughtRoom> {
    const response = await succeeding(opener.post("api/rooms", roomRequest(request, capacity, title)));
    const { report, room }: OpenedRoom = await response.json();
    if (!room) throw new Error(report.diagnostics.at(-1)?.message);
    return new TaughtRoom(room, await Client.create(hostFor, room.interface as Interface, {}), opener.address);
  }

  /** `own` has the secrets that are no arrays. */
  async equip(own: Record<string, unknown> = {}): Promise<this> {
    const send = (part: string, body: Uint8Array): unknown =>
      bytesOf(upload(this.teacher, `${this.route}/${part}`, body));
    await send("keys", await this.keys.evaluationKeys());
    await send("public-key", await this.keys.publicKey());
    if (hasTeacherInputs(openInterface(this.given.interface))) await send("inputs", await this.keys.encrypt(own));
    return this;
  }

  async read(user = new ApiClient(this.teacher.address)): Promise<RoomView> {
    return (await succeeding(user.call(this.route))).json();
  }

  /** It uses only what the room gives to anyone. */
  async encrypt(row: Record<string, unknown>): Promise<Uint8Array> {
    this.encrypter ??= this.read().then(async ({ interface: given }) => {
      const key = await bytesOf(new ApiClient(this.teacher.address).call(`${this.route}/public-key`));
      return Client.create(hostFor, given as Interface, { key });
    });
    return (await this.encrypter).encrypt(row, { as: PARTICIPANT });
  }

  answer(student: ApiClient, request: Uint8Array | ReadableStream): Promise<Response> {
    return upload(student, `${this.route}/answers`, request);
  }

  /** Gives the events up to the first that `isEnough`, or to the stream's end. */
  async follow(isEnough: (event: RoomEvent) => boolean, user = this.teacher): Promise<RoomEvent[]> {
    const events: RoomEvent[] = [];
    for await (const { data } of user.stream(`${this.route}/events`)) {
      events.push(JSON.parse(data));
      if (isEnough(events[events.length - 1])) break;
    }
    return events;
  }

  /** Gives the room's status once it is closed, or open again. */
  async settled(): Promise<RoomEvent | undefined> {
    return (await this.follow(({ stage }) => stage !== "closing")).at(-1);
  }

  async close(): Promise<RoomEvent | undefined> {
    await bytesOf(this.teacher.post(`${this.route}/close`, {}));
    return this.settled();
  }

  async decrypt(): Promise<(number | string)[]> {
    const teaching = await (await succeeding(this.teacher.call(`${this.route}/teaching`))).json();
    const client = await Client.create(hostFor, teaching.interface, { key: await this.keys.secretKey() });
    const prints = await client
      .decrypt(await bytesOf(this.teacher.call(`${this.route}/reply`)))
      .finally(() => client.close());
    return prints.flatMap(({ values }) => values);
  }

  /** Ends its engines, and leaves the room as it is. */
  async dispose(): Promise<void> {
    await Promise.all([this.keys.close(), this.encrypter?.then((client) => client.close())]);
  }
}

/**
 * Sends every student's answer at once, and has the server crash and restart as soon as a third are acknowledged.
 * Every fourth upload stops half-way, so that some are surely under way then. A student sends again only what was not
 * acknowledged. Gives how many had to.
 */
export async function answerThroughCrash(
  room: TaughtRoom,
  answers: { student: ApiClient; request: Uint8Array }[],
  crashAndRestart: () => Promise<unknown>,
): Promise<number> {
  let [acknowledged, repeated] = [0, 0];
  let restarted: Promise<unknown> | undefined;
  await Promise.all(
    answers.map(async ({ student, request }, i) => {
      const half = new ReadableStream({ start: (stream) => stream.enqueue(request.subarray(0, request.length / 2)) });
      await bytesOf(room.answer(student, i % 4 === 0 ? half : request)).catch(async (error) => {
        if (!restarted) throw error;
        await restarted;
        repeated++;
        await bytesOf(room.answer(student, request));
      });
      if (++acknowledged >= answers.length / 3) restarted ??= crashAndRestart();
    }),
  );
  await restarted;
  return repeated;
}
