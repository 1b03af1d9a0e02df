/** The user's preferences, and the token that a server's operator can require. Both outlast the page. */

import { PREFERENCES_KEY, type Preferences, preferencesSchema } from "../storage/preferences-format.ts";
import type { Storage } from "../storage/web-storage.ts";
import { ownedStore, type Readable } from "./owned.ts";

const TOKEN_KEY = "fhe-playground.token";

/** The server has refused for lack of a token. This is what it said, and what to do again once there is one. */
export interface Demand {
  message: string;
  retry(): void;
}

interface SettingsState {
  preferences: Preferences;
  token: string;
  demand?: Demand | undefined;
}

export interface Settings extends Readable<SettingsState> {
  prefer(change: Partial<Preferences>): void;
  /** Takes up what another tab has stored. */
  reload(): void;
  demandToken(demand: Demand | undefined): void;
  giveToken(typed: string): void;
}

export function createSettings({ readStored, store }: Storage): Settings {
  const [settings, set] = ownedStore<SettingsState>({
    preferences: { format: 1, theme: "system", isPresenting: false, split: 48, done: [] },
    token: readStored("localStorage", TOKEN_KEY) ?? "",
  });
  return {
    ...settings,
    prefer(change) {
      set({ preferences: { ...settings.get().preferences, ...change } });
      store("localStorage", PREFERENCES_KEY, JSON.stringify(settings.get().preferences));
    },
    reload() {
      const { data } = preferencesSchema.safeParse(readStored("localStorage", PREFERENCES_KEY, JSON.parse));
      if (data) set({ preferences: data });
    },
    demandToken: (demand) => set({ demand }),
    giveToken(typed) {
      // A header can hold nothing else, and a token has nothing else.
      const [token, { demand }] = [typed.replace(/[^!-~]/g, ""), settings.get()];
      store("localStorage", TOKEN_KEY, token);
      set({ token, demand: undefined });
      demand?.retry();
    },
  };
}
