/** What the two parties of a private run send each other. */

import { z } from "zod";

/** These are in the order in which they are sent. */
export const MESSAGES = {
  program: { title: "The program, without its secrets", from: "client" },
  interface: { title: "The interface", from: "evaluator" },
  keys: { title: "Evaluation keys", from: "client" },
  request: { title: "Encrypted inputs", from: "client" },
  reply: { title: "Encrypted outputs", from: "evaluator" },
} as const;

export type MessageName = keyof typeof MESSAGES;

export const transferSchema = z.object({
  message: z.enum(Object.keys(MESSAGES) as MessageName[]),
  bytes: z.int(),
  /** The interface's time includes compiling. The program's is part of that, and is 0. */
  ms: z.number(),
});

export const trafficSchema = z.object({ keyBytes: z.int(), requestBytes: z.int(), replyBytes: z.int() });

export type Transfer = z.infer<typeof transferSchema>;
export type Traffic = z.infer<typeof trafficSchema>;

/** A message is under way while `done` is less than `bytes`. */
export interface TransferProgress extends Transfer {
  done: number;
}
