import { create } from "zustand";

/** Anyone may read a store through this. Only the actions that its factory returns can change it. */
export interface Readable<State> {
  get(): State;
  /** This is a React hook. `select` must return a part of the state or a plain value, and never a new object. */
  use<Part>(select: (state: State) => Part): Part;
  /** Calls the listener whenever the selected part has changed, and returns how to stop. */
  watch<Part>(select: (state: State) => Part, listener: (part: Part) => void): () => void;
}

export type Setter<State> = (change: Partial<State>) => void;

export function ownedStore<State>(initial: State): [Readable<State>, Setter<State>] {
  const store = create<State>(() => initial);
  const readable: Readable<State> = {
    get: store.getState,
    use: store,
    watch: (select, listener) =>
      store.subscribe((now, before) => select(now) !== select(before) && listener(select(now))),
  };
  return [readable, store.setState];
}
