import type { ReactElement } from "react";
import { EXAMPLES } from "#workloads";
import icon from "../icon.svg";
import { chooseFile } from "../state/download.ts";
import { importReports } from "../state/links.ts";
import { openExample } from "../state/program.ts";
import { share } from "../state/sharing.ts";
import { openDialog } from "../state/view.ts";
import { useGallery } from "../state/workloads.ts";
import { Menu, MenuItem } from "./Menu.tsx";

export function Header(): ReactElement {
  return (
    <header>
      <img src={icon} alt="" width="24" height="24" />
      <h1>FHE Playground</h1>
      <p className="quiet tagline">Compute on encrypted data, with real libraries</p>
      <select
        aria-label="Open an example"
        value=""
        onChange={(event) => openExample(EXAMPLES[Number(event.target.value)])}
      >
        <option value="" disabled>
          Examples
        </option>
        {EXAMPLES.map(({ title }, index) => (
          <option key={title} value={index}>
            {title}
          </option>
        ))}
      </select>
      <button type="button" onClick={() => useGallery.setState({ isOpen: true })}>
        Workloads
      </button>
      <Menu title="File">
        <MenuItem act={() => chooseFile(".json,.jsonl", importReports)}>Import reports…</MenuItem>
        <MenuItem act={() => openDialog("shelf")}>Earlier drafts…</MenuItem>
      </Menu>
      <button type="button" onClick={share}>
        Share
      </button>
    </header>
  );
}
