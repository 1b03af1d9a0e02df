import { setTimeout as sleep } from "node:timers/promises";
import { Queue as JobQueue } from "bullmq";
import type { Redis } from "ioredis";
import { VERSION } from "#runtime";
import type { Log } from "../../log.ts";
import type { Assignment, SeatFacts } from "../../running/seat.ts";
import type { Crew, CrewListener, News } from "../crew.ts";
import { clockOf, connect, HEARTBEAT_MS, KEYS, PREFIX, type Presence, queueNameOf, SILENCE_MS } from "./connection.ts";

const NEWS_AT_ONCE = 100;
const CANCELLATION_S = 86_400;

interface Handed {
  backend: string;
  /** Once it has started. */
  seat?: string | undefined;
  /** Its job was not there at the last look. */
  isMissing?: boolean;
}

/** The seats of `worker` processes. A job goes to BullMQ only when a seat is free, so the server keeps the order. */
export class RedisCrew implements Crew {
  readonly canGrow = true;
  private readonly queues = new Map<string, JobQueue<Assignment>>();
  private readonly handed = new Map<string, Handed>();
  private present: SeatFacts[] = [];
  private isClosed = false;

  /** `reader` is for the one command that blocks. */
  private constructor(
    private readonly redis: Redis,
    private readonly reader: Redis,
    private readonly log: Log,
  ) {}

  static async open(url: string, log: Log): Promise<RedisCrew> {
    const crew = new RedisCrew(await connect(url, log), await connect(url, log), log);
    await crew.readSeats();
    return crew;
  }

  private queueOf(backend: string): JobQueue<Assignment> {
    const name = queueNameOf(backend);
    const known = this.queues.get(name);
    if (known) return known;
    const options = { connection: this.redis, prefix: PREFIX, streams: { events: { maxLen: 100 } } };
    // The connection logs its own errors.
    const queue = new JobQueue<Assignment>(name, options).on("error", () => {});
    this.queues.set(name, queue);
    return queue;
  }

  private readonly complain = (err: unknown): void => {
    if (!this.isClosed) this.log.error({ err }, "A command to the queue failed");
  };

  listen(listener: CrewListener): void {
    void this.watch(listener);
  }

  private async watch(listener: CrewListener): Promise<void> {
    for (let lookedAt = 0; !this.isClosed; ) {
      try {
        const isDrained = await this.readNews(listener);
        if (!isDrained || performance.now() - lookedAt < HEARTBEAT_MS) continue;
        await this.readSeats();
        await this.reconcile(listener);
        listener.seatsChanged();
        lookedAt = performance.now();
      } catch (error) {
        this.complain(error);
        await sleep(HEARTBEAT_MS, undefined, { ref: false });
      }
    }
  }

  private async readNews(listener: CrewListener): Promise<boolean> {
    const streams = await this.reader.xread(
      "COUNT",
      NEWS_AT_ONCE,
      "BLOCK",
      HEARTBEAT_MS / 2,
      "STREAMS",
      KEYS.news,
      "0",
    );
    const messages = streams?.[0][1] ?? [];
    if (this.isClosed || messages.length === 0) return true;
    for (const [, [, json]] of messages) {
      const news = JSON.parse(json) as News & { backend: string };
      if (news.type === "started") this.handed.set(news.run, { backend: news.backend, seat: news.seat });
      if (news.type === "finished") this.handed.delete(news.run);
      listener.news(news);
    }
    // The journal writes in a microtask, which must come before Redis forgets.
    await Promise.resolve();
    await this.reader.xdel(KEYS.news, ...messages.map(([id]) => id));
    return messages.length < NEWS_AT_ONCE;
  }

  private async readSeats(): Promise<void> {
    const [stored, now] = await Promise.all([this.redis.hvals(KEYS.seats), clockOf(this.redis)]);
    const all = stored.map((json) => JSON.parse(json) as Presence);
    const dead = all.filter(({ seenAt }) => now - seenAt > SILENCE_MS);
    this.present = all.filter((seat) => !dead.includes(seat) && seat.version === VERSION);
    if (dead.length > 0) await this.redis.hdel(KEYS.seats, ...dead.map(({ id }) => id));
  }

  /** Finds runs whose workers have died, and those that Redis has forgotten. */
  private async reconcile(listener: CrewListener): Promise<void> {
    for (const [run, handed] of [...this.handed]) {
      const [{ seat = "" }, state] = [handed, await this.queueOf(handed.backend).getJobState(run)];
      const isMissing = state !== "waiting" && state !== "active";
      // A job that has just ended is missing too. By the second look, its report has been read.
      if (isMissing && handed.isMissing && this.handed.delete(run)) listener.news({ type: "lost", run, seat });
      else if (!isMissing && seat && !this.present.some(({ id }) => id === seat)) {
        handed.seat = undefined;
        listener.news({ type: "unseated", run, seat, isOrderly: false });
      }
      handed.isMissing = isMissing;
    }
  }

  seats(): SeatFacts[] {
    return this.trouble() ? [] : this.present;
  }

  trouble(): string | undefined {
    return this.redis.status === "ready" ? undefined : "The queue's Redis cannot be reached.";
  }

  hand(assignment: Assignment): void {
    const { id, request } = assignment;
    this.handed.set(id, { backend: request.backend });
    // A job's name is the version that may take it. Its id makes handing it over twice harmless.
    const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
    this.queueOf(request.backend).add(VERSION, assignment, options).catch(this.complain);
  }

  adopt({ id, backend, seat }: { id: string; backend: string; seat: string }): boolean {
    this.handed.set(id, { backend, seat });
    return true;
  }

  cancel({ id, backend }: { id: string; backend: string }): void {
    this.handed.delete(id);
    // A job that a worker holds cannot be removed. That worker looks for the key.
    const orders = [this.redis.set(KEYS.cancelled(id), "", "EX", CANCELLATION_S), this.queueOf(backend).remove(id)];
    Promise.all(orders).catch(this.complain);
  }

  /** The workers go on, and their news waits. */
  async close(): Promise<string[]> {
    this.isClosed = true;
    this.reader.disconnect();
    if (this.trouble()) this.redis.disconnect();
    else await this.redis.quit();
    return [];
  }
}
