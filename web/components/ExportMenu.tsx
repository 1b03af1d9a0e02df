import type { ReactElement } from "react";
import { EXPORT_FORMATS, type ExportName } from "#dsl";
import { exportReports } from "../state/download.ts";
import { withheldReports } from "../state/link-states.ts";
import { reportsOf } from "../state/results.ts";
import { useHasSecrets } from "../state/run.ts";
import type { Result } from "../stores/results.ts";
import { Menu, MenuItem, MenuRule } from "./Menu.tsx";

/** The other formats are tables of times and sizes. */
const WITH_VALUES: ExportName[] = ["json", "csv"];

export function ExportMenu({ results }: { results: Result[] }): ReactElement {
  const isGuarded = useHasSecrets() && results.some(({ report }) => !report.withheld);
  const privateCount = results.filter(({ report }) => report.private && report.sent).length;
  const hint = privateCount < results.length ? "private runs only, no secrets" : "no secrets";
  const item = (name: ExportName): ReactElement | false =>
    isGuarded && WITH_VALUES.includes(name) ? (
      privateCount > 0 && (
        <MenuItem key={name} hint={hint} act={() => exportReports(withheldReports(reportsOf(results)), name)}>
          {EXPORT_FORMATS[name].title}
        </MenuItem>
      )
    ) : (
      <MenuItem key={name} act={() => exportReports(reportsOf(results), name)}>
        {EXPORT_FORMATS[name].title}
      </MenuItem>
    );
  return (
    <Menu title="Export">
      {(Object.keys(EXPORT_FORMATS) as ExportName[]).map(item)}
      {isGuarded && <MenuRule />}
      {isGuarded &&
        WITH_VALUES.map((name) => (
          <MenuItem key={name} act={() => exportReports(reportsOf(results), name, "results-with-secrets")}>
            {EXPORT_FORMATS[name].title} with my secrets
          </MenuItem>
        ))}
    </Menu>
  );
}
