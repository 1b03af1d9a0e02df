import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatMs, type Report } from "#dsl";
import { packageRoot } from "#engines";

/** Keeps each report of a long benchmark in dist/bench as it comes, so that `--resume` can carry on after a stop. */
export function journal(name: string, resumes: boolean): (key: string, run: () => Promise<Report>) => Promise<Report> {
  const file = join(packageRoot, "dist", "bench", `${name}.jsonl`);
  mkdirSync(dirname(file), { recursive: true });
  if (!resumes) rmSync(file, { force: true });
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  const known = new Map<string, Report>(lines.map((line) => JSON.parse(line)));
  return async (key, run) => {
    const earlier = known.get(key);
    if (earlier?.status === "ok") return earlier;
    const report = await run();
    appendFileSync(file, `${JSON.stringify([key, report])}\n`);
    console.error(`${key}: ${report.status}, ${formatMs(report.timings.evaluateMs)}`);
    return report;
  };
}
