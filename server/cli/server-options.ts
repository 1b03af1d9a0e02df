/** The flags of `serve` and `worker`. */

import { type Command, InvalidArgumentError, Option } from "commander";
import { LIBRARY_IDS, type LibraryId } from "#dsl";
import { messageOf } from "#runtime";
import type { Access } from "../http/service.ts";
import { LIMIT_NAMES, type ServerLimits, STANDARD_LIMITS, withLimit } from "../limits.ts";
import type { CoreFlags } from "../running/cores.ts";
import { tokenOption, whole } from "./flag-values.ts";

interface SharedFlags extends CoreFlags {
  queue?: string;
  logLevel: string;
  dataDir?: string;
}

export interface ServeFlags extends SharedFlags, Access {
  port: number;
  limit: ServerLimits;
}

export interface WorkerFlags extends SharedFlags {
  queue: string;
  library?: LibraryId[];
}

function limit(setting: string, limits: ServerLimits): ServerLimits {
  try {
    return withLimit(limits, setting);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

function queueUrl(text: string): string {
  if (URL.canParse(text) && /^rediss?:\/\//.test(text)) return text;
  throw new InvalidArgumentError("It is an address such as redis://127.0.0.1:6379/0, or rediss:// for TLS.");
}

function withSharedFlags(command: Command, queue: string): Command {
  const isWorker = command.name() === "worker";
  const queueOption = new Option("--queue <url>", queue).env("FHE_PLAYGROUND_QUEUE").argParser(queueUrl);
  const ofRunners = (flags: string, description: string): Option =>
    new Option(flags, description).argParser(whole(1, 1024)).conflicts(isWorker ? [] : "queue");
  const levels = ["debug", "info", "warn", "error", "silent"];
  return command
    .addOption(queueOption.makeOptionMandatory(isWorker))
    .addOption(ofRunners("--runs <n>", "how many runs go at once, each on cores of its own (default: 1)"))
    .addOption(ofRunners("--cores <n>", "for each run (default: an even share, with one of three or more kept back)"))
    .addOption(new Option("--log-level <level>", "of the JSON on standard error").choices(levels).default("info"));
}

export function withServeFlags(command: Command): Command {
  const names = (text: string, earlier: string[]): string[] => [
    ...earlier,
    ...text.split(",").map((name) => name.trim()),
  ];
  return withSharedFlags(command, "leave the runs to workers, through this Redis or Valkey")
    .addOption(new Option("--port <n>", "0 picks a free one").argParser(whole(0, 65535)).default(8080).env("PORT"))
    .option("--host <host>", "the address to listen on; 0.0.0.0 is every one", "127.0.0.1")
    .option("--allow-host <name>", "another name that the server answers to; repeat it for several", names, [])
    .option("--trust-proxy <addresses>", "believe X-Forwarded-For from these, such as 127.0.0.1")
    .addOption(tokenOption("runs, new rooms and new short links need this"))
    .option("--data-dir <folder>", "for runs, uploads and short links (default: ~/.local/share/fhe-playground)")
    .addOption(
      new Option("--limit <name=value>", `one of ${LIMIT_NAMES.join(", ")}`)
        .argParser(limit)
        .default(STANDARD_LIMITS, "as in docs/deploying.md"),
    );
}

export function withWorkerFlags(command: Command): Command {
  const libraries = new Option("--library <ids...>", "only these engines (default: all)").choices(LIBRARY_IDS);
  return withSharedFlags(command, "the server's Redis or Valkey")
    .addOption(libraries)
    .option("--data-dir <folder>", "the server's data folder, for private runs (default: at the server's own path)");
}
