import { formatBytes, formatMs, NO_COUNTS, type Report, totalMs } from "#dsl";
import { compileReport, ended, type Host } from "#runtime";
import type { WorkloadRequest } from "./requests.ts";
import type { Size } from "./workload.ts";

/** A size that is past the limits is not run. Its report has an estimate: a smaller size's, times the ratio of their work. */
export function estimateBeyondLimits(
  request: WorkloadRequest,
  { summary, estimate: from }: Required<Pick<Size, "summary" | "estimate">>,
  host: Omit<Host, "launch">,
): Report {
  const options = { ...request.options, defines: { ...request.options.defines, ...from.constants } };
  const { report } = compileReport(
    { ...request, options },
    { ...host, limits: { memoryBytes: Number.POSITIVE_INFINITY } },
  );
  if (!report.estimate) return report;
  const { encryptMs, evaluateMs, decryptMs } = report.estimate;
  const [scaled, { times }] = [from.times !== 1, from];
  const estimate = {
    ...report.estimate,
    encryptMs: encryptMs * times,
    evaluateMs: evaluateMs * times,
    decryptMs: decryptMs * times,
  };
  const method = scaled
    ? `, scaled up ${Number(times.toPrecision(3)).toLocaleString("en-US")}× from a smaller size,`
    : "";
  const message =
    `The published size (${summary}) is past the limits of a run. The estimate${method} is ${formatMs(totalMs(estimate))} ` +
    `and at least ${formatBytes(estimate.peakMemoryBytes)}. Use the server size.`;
  const counts = scaled ? { ...NO_COUNTS, bootstraps: Math.round(report.counts.bootstraps * times) } : report.counts;
  const environment = { ...report.environment, planHash: scaled ? undefined : report.environment.planHash };
  return ended({ ...report, diagnostics: [], estimate, counts, environment }, "unsupported", message);
}
