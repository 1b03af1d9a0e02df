/** What can go wrong with a store, told apart by SQLite's result codes. */

import { basename } from "node:path";

/** A store that is at its limit. */
export class StoreFull extends Error {}

/** Its message is for the operator, and has the file's path. */
export class StoreDamaged extends Error {
  /** This is for the server's users, who are not told where its folder is. */
  readonly publicMessage: string;

  constructor(file: string, finding: string) {
    super(
      `${file} is damaged (${finding}), and has been left as it is. With the server stopped, move it and its -wal ` +
        "and -shm files elsewhere. Then put a backup in its place, or what sqlite3's .recover command saves of it, " +
        "or start again without it.",
    );
    this.publicMessage =
      `The server's ${basename(file)} is damaged. Whoever runs the server must restore that file or move it away, ` +
      "as its log explains. Runs in the browser and long links still work.";
  }
}

/** libsql has no name for some extended codes, so this is the primary code, which is their low byte. */
function primaryCode(error: unknown): number | undefined {
  const { rawCode } = Object(error) as { rawCode?: number };
  return rawCode === undefined ? undefined : rawCode & 0xff;
}

const [BUSY, READONLY, IOERR, CORRUPT, FULL, NOTADB] = [5, 8, 10, 11, 13, 26];

/** A quota or a failing disk gives IOERR, and a disk that was mounted again after errors gives READONLY. */
export function isWriteFailure(error: unknown): boolean {
  const isOfAFile = ["ENOSPC", "EDQUOT", "EIO", "EROFS", "EFBIG"].includes(Object(error).code);
  return isOfAFile || [FULL, IOERR, READONLY].includes(primaryCode(error) ?? 0);
}

export function isLocked(error: unknown): boolean {
  return primaryCode(error) === BUSY;
}

export function isDamage(error: unknown): error is Error {
  return [CORRUPT, NOTADB].includes(primaryCode(error) ?? 0);
}
