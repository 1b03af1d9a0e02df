import Sqlite from "better-sqlite3";

export type Database = Sqlite.Database;

/** A store that is at its limit. */
export class StoreFull extends Error {}

function codeOf(error: unknown): string {
  return error instanceof Sqlite.SqliteError ? error.code : "";
}

/** A full disk is the one, and a quota or a failing disk the other. */
export function isWriteFailure(error: unknown): boolean {
  return /^SQLITE_(FULL|IOERR)/.test(codeOf(error));
}

export function isLocked(error: unknown): boolean {
  return codeOf(error) === "SQLITE_BUSY";
}

function migrate(database: Database, migrations: string[]): void {
  const version = database.pragma("user_version", { simple: true }) as number;
  if (version > migrations.length) throw new Error("It was written by a newer playground. Update this one to open it.");
  if (version === migrations.length) return;
  for (const migration of migrations.slice(version)) database.exec(migration);
  database.pragma(`user_version = ${migrations.length}`);
}

/** All the migrations that it lacks are applied, or none. */
export function openDatabase(file: string, migrations: string[], pragmas: string[]): Database {
  const database = new Sqlite(file, { timeout: 1000 });
  try {
    const common = ["journal_mode = WAL", "journal_size_limit = 4194304", "foreign_keys = ON", "cache_size = -2048"];
    for (const pragma of [...pragmas, ...common]) database.pragma(pragma);
    database.transaction(migrate).immediate(database, migrations);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** A file never shrinks, but its free pages are used again. */
export function usedBytes(database: Database): number {
  const pragma = (name: string): number => database.pragma(name, { simple: true }) as number;
  return (pragma("page_count") - pragma("freelist_count")) * pragma("page_size");
}
