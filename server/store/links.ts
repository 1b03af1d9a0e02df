import { createHash, randomBytes } from "node:crypto";
import { canonicalJson, formatBytes, LINK_FORMAT, type LinkState } from "#dsl";
import { type Database, openDatabase, StoreFull, usedBytes } from "./database.ts";
import { LINK_MIGRATIONS } from "./migrations.ts";

/** In base64url, which makes 132 bits. */
const ID_LENGTH = 22;

/** What must last for ever: the short links, and the key by which the server knows its own reports in them. */
export class LinkStore {
  readonly key: Buffer;
  private readonly database: Database;

  constructor(
    file: string,
    private readonly mostBytes: number,
  ) {
    // A link that has been handed out survives a power cut too.
    this.database = openDatabase(file, LINK_MIGRATIONS, ["synchronous = FULL"]);
    this.database.prepare("INSERT OR IGNORE INTO secrets VALUES ('key', ?)").run(randomBytes(32));
    this.key = this.database.prepare("SELECT value FROM secrets WHERE name = 'key'").pluck().get() as Buffer;
  }

  /** The id is the hash of the content, so the same state always has the same link. */
  add(state: LinkState): string {
    const json = canonicalJson({ format: LINK_FORMAT, state });
    const id = createHash("sha256").update(json).digest("base64url").slice(0, ID_LENGTH);
    if (this.has(id)) return id;
    if (usedBytes(this.database) + Buffer.byteLength(json) > this.mostBytes)
      throw new StoreFull(
        `The server's links are at their limit of ${formatBytes(this.mostBytes)}. Use the long link.`,
      );
    this.database.prepare("INSERT OR IGNORE INTO links VALUES (?, ?, ?)").run(id, Date.now(), json);
    return id;
  }

  has(id: string): boolean {
    return this.database.prepare("SELECT 1 FROM links WHERE id = ?").get(id) !== undefined;
  }

  find(id: string): string | undefined {
    return this.database.prepare("SELECT json FROM links WHERE id = ?").pluck().get(id) as string | undefined;
  }

  close(): void {
    this.database.close();
  }
}
