import type { Statement } from "better-sqlite3";
import { formatBytes, type RunState } from "#dsl";
import { type Database, openDatabase, StoreFull, usedBytes } from "./database.ts";
import { RUN_MIGRATIONS } from "./migrations.ts";

/** Who sent a run. `owner` can cancel it, `client` takes turns with other clients, and `address` has limits too. */
export interface Sender {
  owner: string;
  client: string;
  address: string;
}

export interface Standing {
  state: RunState;
  /** How often it has started. */
  attempts: number;
  seat: string | null;
  /** Once it has finished, this is the report's id. */
  lastEvent: number;
}

export interface StoredRun extends Sender, Standing {
  id: string;
  backend: string;
  submittedAt: number;
}

export interface StoredEvent {
  id: number;
  json: string;
}

export interface Change {
  standing: Standing;
  events: StoredEvent[];
  report?: string;
  /** Under which its report can be found again. */
  fingerprint?: string | undefined;
}

const RUN = `SELECT id, owner, client, address, backend, submitted_at AS submittedAt, state, attempts, seat,
  last_event AS lastEvent FROM runs`;
const NUMBER = "(SELECT number FROM runs WHERE id = ?)";

/** Runs with their events and reports, as JSON text that the server seldom needs to parse. */
export class RunStore {
  private readonly database: Database;
  private readonly statements = new Map<string, Statement>();

  constructor(
    file: string,
    private readonly mostBytes: number,
  ) {
    // The lock keeps a second server from running the same queue, and the system lifts it when this one dies.
    this.database = openDatabase(file, RUN_MIGRATIONS, ["locking_mode = EXCLUSIVE", "synchronous = NORMAL"]);
  }

  private sql(text: string): Statement {
    const statement = this.statements.get(text) ?? this.database.prepare(text);
    this.statements.set(text, statement);
    return statement;
  }

  add(run: StoredRun, request: string): void {
    this.database.transaction(() => {
      // Throwing undoes the pruning, so a request that cannot fit costs nobody their report.
      if (!this.makeRoom(Buffer.byteLength(request))) {
        const limit = formatBytes(this.mostBytes);
        throw new StoreFull(`The server's store has no room for this within its limit of ${limit}. Try again later.`);
      }
      const { lastInsertRowid } = this.sql(
        `INSERT INTO runs (id, owner, client, address, backend, submitted_at)
         VALUES (:id, :owner, :client, :address, :backend, :submittedAt)`,
      ).run(run);
      this.sql("INSERT INTO requests VALUES (?, ?)").run(lastInsertRowid, request);
    })();
  }

  /** Prunes the oldest finished runs. Returns whether that was enough. */
  private makeRoom(bytes: number): boolean {
    const oldest = "DELETE FROM runs WHERE number = (SELECT min(number) FROM runs WHERE state = 'finished')";
    while (usedBytes(this.database) + bytes > this.mostBytes) if (this.sql(oldest).run().changes === 0) return false;
    return true;
  }

  /** All of them, or none. */
  save(changes: Map<string, Change>): void {
    this.database.transaction(() => {
      for (const [id, { standing, events, report, fingerprint = null }] of changes) {
        if (report) this.makeRoom(report.length);
        const number = this.sql(
          `UPDATE runs SET state = :state, attempts = :attempts, seat = :seat, last_event = :lastEvent,
           fingerprint = :fingerprint WHERE id = :id RETURNING number`,
        )
          .pluck()
          .get({ ...standing, id, fingerprint });
        for (const event of events) this.sql("INSERT INTO events VALUES (?, ?, ?)").run(number, event.id, event.json);
        if (!report) continue;
        this.sql("INSERT INTO reports VALUES (?, ?)").run(number, report);
        this.sql("DELETE FROM requests WHERE run = ?").run(number);
      }
    })();
  }

  find(id: string): StoredRun | undefined {
    return this.sql(`${RUN} WHERE id = ?`).get(id) as StoredRun | undefined;
  }

  unfinished(): StoredRun[] {
    return this.sql(`${RUN} WHERE state != 'finished' ORDER BY number`).all() as StoredRun[];
  }

  requestOf(id: string): string {
    return this.sql(`SELECT json FROM requests WHERE run = ${NUMBER}`).pluck().get(id) as string;
  }

  reportOf(id: string): string | undefined {
    return this.sql(`SELECT json FROM reports WHERE run = ${NUMBER}`).pluck().get(id) as string | undefined;
  }

  latestReport(fingerprint: string): string | undefined {
    const latest = "SELECT json FROM reports WHERE run = (SELECT max(number) FROM runs WHERE fingerprint = ?)";
    return this.sql(latest).pluck().get(fingerprint) as string | undefined;
  }

  eventsOf(id: string, after: number, most: number): StoredEvent[] {
    const page = `SELECT id, json FROM events WHERE run = ${NUMBER} AND id > ? ORDER BY id LIMIT ?`;
    return this.sql(page).all(id, after, most) as StoredEvent[];
  }

  close(): void {
    this.database.close();
  }
}
