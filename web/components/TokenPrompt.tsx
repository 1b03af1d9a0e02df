import type { ReactElement } from "react";
import { giveToken, useAccess } from "../state/access.ts";
import { Dialog } from "./Dialog.tsx";

function close(): void {
  useAccess.setState({ demand: undefined });
}

export function TokenPrompt(): ReactElement | null {
  const demand = useAccess((access) => access.demand);
  if (!demand) return null;
  return (
    <Dialog title="Access to the server" onClose={close}>
      <h2>Access to the server</h2>
      <p>{demand.message} Runs in the browser need none.</p>
      <form className="title" action={(form) => giveToken(`${form.get("token")}`)}>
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
