import type { ReactElement } from "react";
import { EXPORT_FORMATS, type ExportName } from "#dsl";
import { exportResults } from "../state/download.ts";
import type { Result } from "../stores/results.ts";
import { Menu, MenuItem } from "./Menu.tsx";

export function ExportMenu({ results }: { results: Result[] }): ReactElement {
  return (
    <Menu title="Export">
      {Object.entries(EXPORT_FORMATS).map(([name, { title }]) => (
        <MenuItem key={name} act={() => exportResults(results, name as ExportName)}>
          {title}
        </MenuItem>
      ))}
    </Menu>
  );
}
