/** A browser can refuse storage: when it is full, or in a frame of another site. */

export type Place = "localStorage" | "sessionStorage";

/** Returns undefined too if `parse` throws. */
export function readStored<Value = string>(
  place: Place,
  key: string,
  parse = (text: string): Value => text as Value,
): Value | undefined {
  try {
    const text = window[place].getItem(key);
    return text === null ? undefined : parse(text);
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

export function forget(place: Place, key: string): void {
  try {
    window[place].removeItem(key);
  } catch {
    // Where storage is refused, there is nothing to forget.
  }
}

export interface Storage {
  forget: typeof forget;
  readStored: typeof readStored;
  store: typeof store;
}
