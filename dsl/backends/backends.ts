/** A backend is one scheme of one library. The table of them follows from the libraries' descriptors. */

import type { BitParameters, Bootstrapping, LevelledScheme, RingTraits } from "./descriptor.ts";
import { lattigo } from "./lattigo.ts";
import { openfhe } from "./openfhe.ts";
import { seal } from "./seal.ts";
import { tfhe } from "./tfhe.ts";

export type * from "./descriptor.ts";

export const LIBRARIES = { seal, openfhe, lattigo, tfhe };
export type LibraryId = keyof typeof LIBRARIES;
export const LIBRARY_IDS = Object.keys(LIBRARIES) as LibraryId[];

interface Named {
  id: string;
  title: string;
}

export interface LevelledBackend extends Named {
  family: "levelled";
  library: LibraryId;
  scheme: LevelledScheme;
  traits: RingTraits;
  bootstrapping?: Bootstrapping | undefined;
}

export interface BitBackend extends Named, BitParameters {
  family: "bits";
  library: LibraryId;
}

export type EncryptedBackend = LevelledBackend | BitBackend;
export type Backend = (Named & { family: "clear"; library?: undefined; scheme?: undefined }) | EncryptedBackend;

function backendsOf(library: LibraryId): EncryptedBackend[] {
  const { name, rings, bits = [] } = LIBRARIES[library];
  const named = (own: string): Named => ({ id: `${library}-${own.toLowerCase()}`, title: `${name} ${own}` });
  const levelled = rings
    ? (["bfv", "bgv", "ckks"] as const).map(
        (scheme): LevelledBackend => ({
          ...named(scheme.toUpperCase()),
          family: "levelled",
          library,
          scheme,
          traits: { ...rings.traits, ...rings.departures?.[scheme] },
          bootstrapping: scheme === "ckks" ? rings.bootstrapping : undefined,
        }),
      )
    : [];
  return [...levelled, ...bits.map((set): BitBackend => ({ ...named(set.name), family: "bits", library, ...set }))];
}

export const ENCRYPTED_BACKENDS: readonly EncryptedBackend[] = LIBRARY_IDS.flatMap(backendsOf);
export const BACKENDS: readonly Backend[] = [
  { id: "clear", title: "Cleartext", family: "clear" },
  ...ENCRYPTED_BACKENDS,
];

export const DEFAULT_BACKEND = "seal-bfv";

/** A request can name this in place of a backend, and gets the one with the least estimated time. */
export const AUTO_BACKEND = "auto";

/** This is the one backend that a GPU runs. */
export const GPU_BACKEND = "tfhe-shortint";
/** A large card has about this many multiprocessors, each of which can do a bootstrap. */
export const CARD_WORKERS = 128;

export function backendOf(id: string): Backend | undefined {
  return BACKENDS.find((backend) => backend.id === id);
}
