/** What travels in a room follows from its interface, so a page can show it and a server can bound it in advance. */

import { bodyBytesOf, bodyShapeOf, type ShapedKind } from "./bodies.ts";
import type { OpenInterface } from "./interface.ts";

/** A room's interface has one owner, who stands for every participant. */
export const FROM_PARTICIPANT = { owner: 1, isShared: true };

export interface RoomTraffic {
  keyBytes: number;
  publicKeyBytes: number;
  answerBytes: number;
}

/** The sizes leave out each message's first line. */
export function roomTrafficOf(opened: OpenInterface): RoomTraffic {
  const bytesOf = (kind: ShapedKind): number => bodyBytesOf(bodyShapeOf(kind, opened, { from: FROM_PARTICIPANT }));
  return { keyBytes: bytesOf("keys"), publicKeyBytes: bytesOf("public"), answerBytes: bytesOf("request") };
}

/** The teacher encrypts the secrets that are no arrays. */
export function hasTeacherInputs({ senders: [teacher] }: OpenInterface): boolean {
  return teacher.places[0].length > 0;
}
