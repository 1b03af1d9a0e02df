import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";

const UNREADABLE: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

/** Reads just past the limit, so that a huge file is refused at once. `-` is standard input. */
export function readText(file: string, limit: number, wayOut = ""): Promise<string> {
  const stream = createReadStream(file, { end: limit + 4, ...(file === "-" && { fd: 0 }) });
  return text(stream).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`${file} cannot be read: ${UNREADABLE[error.code ?? ""] ?? error.message}.${wayOut}`);
  });
}
