import type { ReactElement } from "react";
import { settings } from "../stores/index.ts";
import { Dialog } from "./Dialog.tsx";

function close(): void {
  settings.demandToken(undefined);
}

export function TokenPrompt(): ReactElement | null {
  const demand = settings.use((state) => state.demand);
  if (!demand) return null;
  return (
    <Dialog title="Access to the server" onClose={close}>
      <h2>Access to the server</h2>
      <p>{demand.message} Runs in the browser need none.</p>
      <form className="title" action={(form) => settings.giveToken(`${form.get("token")}`)}>
        <input className="grows" name="token" type="password" aria-label="Access token" autoComplete="off" required />
        <button type="submit" className="primary">
          Continue
        </button>
        <button type="button" onClick={close}>
          Close
        </button>
      </form>
    </Dialog>
  );
}
