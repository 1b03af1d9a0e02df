/** One participant's view of a room. What they type stays in this tab's memory, and leaves it only encrypted. */

import {
  arrivalSchema,
  type OpenInterface,
  openInterface,
  PARTICIPANT,
  type Parameters,
  type RoomView,
  soundParameters,
} from "#dsl";
import { type Client, fetchBytes, postBytes } from "#private";
import { messageOf } from "#runtime";
import { pageTransport } from "../../running/page-transport.ts";
import { ownedStore } from "../../stores/owned.ts";
import { BASE, followRoom, patiently, readRoom, routeOf } from "../api.ts";
import { createClient } from "../client.ts";
import { rowInputsOf, rowOf } from "../fields.ts";

export interface Joined {
  id: string;
  opened: OpenInterface;
  /** This page has worked them out for itself. */
  parameters: Parameters;
}

interface StudentState {
  joined?: Joined;
  room?: RoomView;
  /** This is why there is no room to show. */
  absence?: string;
  /** The server does not answer, and is being tried again. */
  isSilent: boolean;
  typed: ReadonlyMap<string, string>;
  /** Once sending has been tried, every field shows its fault. */
  hasTried: boolean;
  isChanging: boolean;
  /** This says how far an answer has come. */
  sending?: string | undefined;
  fault?: string | undefined;
}

const [state, set] = ownedStore<StudentState>({
  isSilent: false,
  typed: new Map(),
  hasTried: false,
  isChanging: false,
});
const onSilence = (): void => set({ isSilent: true });
let client: Promise<Client> | undefined;

function amendRoom(change: Partial<RoomView>): void {
  set({ room: { ...(state.get().room as RoomView), ...change }, isSilent: false });
}

/** The key and the engine are fetched while the participant reads and types. */
function clientOf(id: string, room: RoomView): Promise<Client> {
  client ??= patiently(() => fetchBytes(BASE, routeOf(id, "public-key")), onSilence).then((key) =>
    createClient(room.interface, key),
  );
  return client;
}

function warmUp(id: string): void {
  const room = state.get().room as RoomView;
  if (room.stage === "open" && !client) clientOf(id, room).catch(() => (client = undefined));
}

function checked(id: string, room: RoomView): Joined {
  const opened = openInterface(room.interface);
  const parameters = soundParameters(opened, true);
  if (parameters.insecure)
    throw new Error("This room's parameters fall short of 128-bit security, so this page will not encrypt under them.");
  return { id, opened, parameters };
}

async function join(id: string): Promise<void> {
  try {
    const room = await patiently(() => readRoom(id), onSilence);
    set({ room, joined: checked(id, room), isSilent: false });
    document.title = room.title;
  } catch (error) {
    set({ absence: messageOf(error), isSilent: false });
    return;
  }
  warmUp(id);
  followRoom(id, {
    onEvent({ arrivals, ...status }) {
      // Another tab of this browser may have changed the answer.
      const { own } = state.get().room as RoomView;
      const latest = arrivals.find(({ row, number }) => row === own?.row && number > own.number);
      amendRoom({ ...status, own: latest ?? own });
      warmUp(id);
    },
    onSilence,
    onGone: () => amendRoom({ stage: "ended" }),
  });
}

async function deliver({ id }: Joined, room: RoomView, row: Record<string, unknown>): Promise<void> {
  set({ sending: "Loading the encryption library…", fault: undefined });
  const request = await clientOf(id, room)
    .then((ready) => {
      set({ sending: "Encrypting…" });
      return ready.encrypt(row, { as: PARTICIPANT });
    })
    .catch((error) => {
      // An engine that has failed is closed, so the next try starts another.
      client = undefined;
      throw error;
    });
  const onSent = (bytes: number): void => set({ sending: `Sending… ${Math.floor((100 * bytes) / request.length)}%` });
  onSent(0);
  const post = (): Promise<unknown> =>
    postBytes({ base: BASE }, pageTransport, routeOf(id, "answers"), request, { onSent });
  const receipt = await patiently(post, onSilence).catch(async (error) => {
    // A try whose acknowledgement was lost may have arrived before the room closed.
    const { own } = await readRoom(id).catch(() => room);
    if (!own || own.number === room.own?.number) throw error;
    return own;
  });
  amendRoom({ own: arrivalSchema.parse(receipt) });
}

/** Returns whether the fields were fit to send. */
function send(): boolean {
  const { joined, room, typed, sending } = state.get();
  const row = joined && rowOf(rowInputsOf(joined.opened), typed);
  set({ hasTried: true });
  if (joined && room && row && !sending)
    deliver(joined, room, row).then(
      () => set({ sending: undefined, isChanging: false }),
      (error) => set({ sending: undefined, fault: messageOf(error) }),
    );
  return row !== undefined;
}

export const student = {
  ...state,
  join,
  send,
  type: (key: string, text: string): void => set({ typed: new Map(state.get().typed).set(key, text) }),
  setChanging: (isChanging: boolean): void => set({ isChanging, hasTried: false, fault: undefined }),
};
