import type { EncryptedBackend } from "../backends/backends.ts";
import { bitFamily } from "./bits/family.ts";
import type { Family } from "./family.ts";
import { levelledFamily } from "./levelled/family.ts";

export type * from "./family.ts";

export function familyOf(backend: EncryptedBackend): Family {
  return backend.family === "levelled" ? levelledFamily(backend) : bitFamily(backend);
}
