/** The token that a server's operator can require. */

import { create } from "zustand";
import { readStored, store } from "./storage.ts";

const TOKEN_KEY = "fhe-playground.token";

interface Access {
  token: string;
  /** While the server has refused for lack of it: what it said, and what to do again once there is one. */
  demand?: { message: string; retry(): void } | undefined;
}

export const useAccess = create<Access>(() => ({ token: readStored("localStorage", TOKEN_KEY) ?? "" }));

export function giveToken(typed: string): void {
  // A header can hold nothing else, and a token has nothing else.
  const [token, { demand }] = [typed.replace(/[^!-~]/g, ""), useAccess.getState()];
  store("localStorage", TOKEN_KEY, token);
  useAccess.setState({ token, demand: undefined });
  demand?.retry();
}
