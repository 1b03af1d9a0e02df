import type { ReactElement } from "react";
import { EXAMPLES } from "#workloads";
import icon from "../icon.svg";
import { share } from "../state/links.ts";
import { openExample, openProgram, useDraft } from "../state/program.ts";
import { useGallery } from "../state/workloads.ts";

export function Header(): ReactElement {
  const earlier = useDraft((draft) => draft.earlier);
  const open = (choice: string): void =>
    choice === "earlier" && earlier ? openProgram(earlier, true) : openExample(EXAMPLES[Number(choice)]);
  return (
    <header>
      <img src={icon} alt="" width="24" height="24" />
      <h1>FHE Playground</h1>
      <p className="quiet tagline">Compute on encrypted data, with real libraries</p>
      <select aria-label="Open an example" value="" onChange={(event) => open(event.target.value)}>
        <option value="" disabled>
          Examples
        </option>
        {EXAMPLES.map(({ title }, index) => (
          <option key={title} value={index}>
            {title}
          </option>
        ))}
        {earlier && <option value="earlier">Your earlier draft</option>}
      </select>
      <button type="button" onClick={() => useGallery.setState({ isOpen: true })}>
        Workloads
      </button>
      <button type="button" onClick={share}>
        Share
      </button>
    </header>
  );
}
