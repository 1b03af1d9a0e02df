import type { Report } from "#dsl";

/** The same JSON as `run --json` prints. */
export function downloadReport(report: Report): void {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(report)}\n`], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "report.json" }).click();
  URL.revokeObjectURL(href);
}
