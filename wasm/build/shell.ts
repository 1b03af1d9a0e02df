import { type ChildProcess, spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";

export interface BuildProgress {
  activity: string;
  /** The tool's own latest word, such as "12/40". */
  detail?: string;
  /** This is how long the activity has taken, once that is a few seconds. */
  seconds?: number;
}

export interface CommandOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** What to tell the user when the program is not installed. */
  whenMissing?: string;
}

/** Ninja's counter, the crate that Cargo is at, or the system library that Emscripten is making. */
const PROGRESS = /^\[(\d+\/\d+)\]|^\s+Compiling (\S+)|generating system library: .*\/(\S+?)\.\.\./;
const LINES_IN_ERROR = 12;

const running = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of running) child.kill();
});

/** Runs a build step's commands, keeping their output in a log and passing on their progress. */
export class Shell {
  constructor(
    private readonly logPath: string,
    private readonly activity: string,
    private readonly report: (progress: BuildProgress) => void,
  ) {}

  run(program: string, args: string[], { env, cwd, whenMissing }: CommandOptions = {}): Promise<void> {
    appendFileSync(this.logPath, `$ ${program} ${args.join(" ")}\n`);
    const child = spawn(program, args, { env: { ...process.env, ...env }, cwd, stdio: ["ignore", "pipe", "pipe"] });
    running.add(child);
    const lines: string[] = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        appendFileSync(this.logPath, `${line}\n`);
        lines.push(line);
        const detail = PROGRESS.exec(line)?.slice(1).find(Boolean);
        if (detail) this.report({ activity: this.activity, detail });
      });
    }
    return new Promise((resolve, reject) => {
      child.on("error", (error: NodeJS.ErrnoException) => {
        reject(error.code === "ENOENT" && whenMissing ? new Error(whenMissing) : error);
      });
      child.on("close", (status, signal) => {
        running.delete(child);
        if (status === 0) return resolve();
        const summary = `${this.activity} failed: ${basename(program)} ended with ${signal ?? `status ${status}`}.`;
        reject(new Error([summary, ...lines.slice(-LINES_IN_ERROR), `The full log is ${this.logPath}`].join("\n")));
      });
    });
  }
}
