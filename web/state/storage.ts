/** A browser can refuse storage: when it is full, or in a frame of another site. */

export type Place = "localStorage" | "sessionStorage";

export function readStored(place: Place, key: string): string | undefined {
  try {
    return window[place].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. */
export function store(place: Place, key: string, text: string): boolean {
  try {
    window[place].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
