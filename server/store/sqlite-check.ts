import { messageOf } from "#runtime";

/** It is an optional dependency with a compiled part, so the other commands work where it could not be installed. */
export async function requireSqlite(): Promise<void> {
  try {
    const { default: Sqlite } = await import("better-sqlite3");
    new Sqlite(":memory:").close();
  } catch (error) {
    throw new Error(
      "The server keeps its runs in SQLite, and npm has not built that for this Node. It needs Python, make and a C++ " +
        "compiler where it cannot download a build, and leave to run the install script of better-sqlite3. " +
        `Install again with those. The other commands work without it. ${messageOf(error).split("\n")[0]}`,
    );
  }
}
