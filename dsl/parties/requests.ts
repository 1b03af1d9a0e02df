/** An evaluator gets one request from each owner, and puts their ciphertexts in the order that its plan reads them. */

import { openMessage } from "./bodies.ts";
import type { OpenInterface } from "./interface.ts";
import { BadMessage } from "./messages.ts";

export interface Received {
  /** The public key encrypted it. */
  isShared: boolean;
  bytes: Uint8Array;
}

/** The order of the requests matters only in a room, where it is that of the rows. */
export function gatherRequests(requests: Uint8Array[], opened: OpenInterface, keys: string): Received[] {
  const [all, counts] = [new Array<Received>(opened.ciphertexts.length), opened.senders.map(() => 0)];
  for (const request of requests) {
    const { parts, from: { owner = 0, isShared = false } = {} } = openMessage("request", request, opened, keys);
    const places = opened.senders[owner].places[counts[owner]++] ?? [];
    for (const [i, place] of places.entries()) all[place] = { isShared, bytes: parts[i] };
  }
  opened.senders.forEach(({ name, places }, owner) => {
    const [count, due] = [counts[owner], places.length];
    // A sender none of whose values is read has nothing to send.
    if (count === due || (count === 0 && places[0].length === 0)) return;
    const whose = name === undefined ? "with the inputs that have no owner" : `from "${name}"`;
    if (count === 0) throw new BadMessage(`There is no request ${whose}. Each owner encrypts one.`);
    throw new BadMessage(`There are ${count} requests ${whose}, where the program takes ${due}.`);
  });
  return all;
}
