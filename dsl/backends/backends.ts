/** Everything that the compiler knows about each library. A new library is one engine and its rows here. */

export const LIBRARY_IDS = ["seal", "openfhe", "lattigo", "tfhe"] as const;
export type LibraryId = (typeof LIBRARY_IDS)[number];

export const LIBRARY_NAMES: Record<LibraryId, string> = {
  seal: "SEAL",
  openfhe: "OpenFHE",
  lattigo: "Lattigo",
  tfhe: "TFHE-rs",
};

export type LevelledScheme = "bfv" | "bgv" | "ckks";
export type Scheme = LevelledScheme | "cggi" | "fhew" | "shortint";

/** How a library's ring arithmetic differs from the textbook's. */
export interface RingTraits {
  /** The most bits that the compiler gives one prime. */
  primeBits: number;
  /** Before the key-switching prime. */
  mostPrimes: number;
  /** BFV multiplies in a second base, of as many primes again from just below the smallest. */
  secondBase?: boolean;
  /**
   * Key switching can have several primes in a digit. There are then as many special primes as that (`byCount`), or as
   * many of one size as cover the digit's bits (`byBits`).
   */
  hybrid?: "byCount" | "byBits";
  /** Key switching converts between bases without centring, and leaves small multiples of the old modulus in. */
  convertsRoughly?: boolean;
  /** The plaintext modulus must be a prime that is 1 modulo this. Undefined if it can be any integer. */
  plainPrimeStep?: number;
  /** The key-switching prime must have as many bits as the largest other one. */
  specialPrimeLeads: boolean;
  /** Encryption works modulo the key-switching prime too, then divides it out, and most of the noise with it. */
  encryptionRescales: boolean;
  /** BGV's modulus switch rounds to [0, t) and not around zero, which piles noise on a few roots of unity. */
  roundsUpward: boolean;
}

/** A library's CKKS bootstrapping, which it does only natively and only with the parameters given here. */
export interface Bootstrapping {
  ringDegree: number;
  scaleBits: number;
  /** Bits of each prime that is left when a value is bootstrapped. The value must then lie within ±1. */
  lastPrimes: number[];
  /** How many rescales can follow a bootstrap. */
  levels: number;
  /** A bootstrap adds an error of at most 2^-precisionBits to one slot. Measured, with two bits to spare. */
  precisionBits: number;
  /** Of that precision, each time the slots double. */
  bitsLost: number;
  /** The playground's limit, which keeps the keys within one machine's memory. The library has none. */
  mostSlots: number;
  /** The largest whole modulus, with the primes that the library adds for bootstrapping and key switching. */
  modulusBits: number;
  /** Where its security comes from. */
  security: string;
}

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

/** Has one parameter set, published by its library for 128-bit security. */
export interface BitBackend extends Named {
  family: "gates" | "lookups";
  library: LibraryId;
  scheme: Exclude<Scheme, LevelledScheme>;
  parameterSet: string;
  ringDegree: number;
  lweDimension: number;
  modulusBits: number;
  /** One bootstrap is wrong with a probability of at most 2^-failureBits. docs/backends.md says how each is known. */
  failureBits: number;
  /** Blind rotations in a multiplexer. */
  muxBootstraps: number;
}

export type EncryptedBackend = LevelledBackend | BitBackend;
export type Backend = (Named & { family: "clear"; library?: undefined; scheme?: undefined }) | EncryptedBackend;

type Departures = Partial<Record<LevelledScheme, Partial<RingTraits>>>;

function levelled(library: LibraryId, traits: RingTraits, departures: Departures = {}): LevelledBackend[] {
  return (["bfv", "bgv", "ckks"] as const).map((scheme) => ({
    id: `${library}-${scheme}`,
    title: `${LIBRARY_NAMES[library]} ${scheme.toUpperCase()}`,
    family: "levelled",
    library,
    scheme,
    traits: { ...traits, ...departures[scheme] },
    bootstrapping: scheme === "ckks" ? BOOTSTRAPPING[library] : undefined,
  }));
}

const EPHEMERAL_SECRET =
  "The table covers the main secret. Bootstrapping also uses a secret of weight 32 at the smallest modulus, " +
  "which rests on Bossuat, Troncoso-Pastoriza and Hubaux, eprint 2022/024";

/** Each engine adds its library's primes to these. Its source says which, and the report what was built. */
const BOOTSTRAPPING: Partial<Record<LibraryId, Bootstrapping>> = {
  openfhe: {
    ringDegree: 65536,
    scaleBits: 57,
    lastPrimes: [60, 57],
    levels: 8,
    precisionBits: 27,
    bitsLost: 0.85,
    mostSlots: 1024,
    modulusBits: 1747,
    security: `${EPHEMERAL_SECRET} (OpenFHE's SPARSE_ENCAPSULATED).`,
  },
  lattigo: {
    ringDegree: 65536,
    scaleBits: 50,
    lastPrimes: [60],
    levels: 8,
    precisionBits: 28,
    bitsLost: 0.5,
    mostSlots: 32768,
    modulusBits: 1747,
    security: `${EPHEMERAL_SECRET} (as in Lattigo's preset N16QP1788H32768H32).`,
  },
};

export const BACKENDS: readonly Backend[] = [
  { id: "clear", title: "Cleartext", family: "clear" },
  ...levelled("seal", {
    primeBits: 60,
    mostPrimes: 63,
    specialPrimeLeads: false,
    encryptionRescales: true,
    roundsUpward: true,
  }),
  ...levelled(
    "openfhe",
    // OpenFHE takes 60 bits natively, but 57 in a build without 128-bit integers, as Emscripten's can be. The lower
    // limit holds for both, so that they get the same plan.
    {
      primeBits: 57,
      mostPrimes: 63,
      hybrid: "byBits",
      convertsRoughly: true,
      specialPrimeLeads: true,
      encryptionRescales: false,
      roundsUpward: false,
    },
    { bfv: { secondBase: true } },
  ),
  {
    id: "openfhe-cggi",
    title: "OpenFHE CGGI",
    family: "gates",
    library: "openfhe",
    scheme: "cggi",
    parameterSet: "LPF_STD128",
    ringDegree: 1024,
    lweDimension: 556,
    modulusBits: 27,
    failureBits: 100,
    muxBootstraps: 3,
  },
  {
    id: "openfhe-fhew",
    title: "OpenFHE FHEW",
    family: "gates",
    library: "openfhe",
    scheme: "fhew",
    parameterSet: "LPF_STD128 with refreshing keys in base 13",
    ringDegree: 1024,
    lweDimension: 556,
    modulusBits: 27,
    failureBits: 100,
    muxBootstraps: 3,
  },
  ...levelled(
    "lattigo",
    // The integer schemes convert between bases through arrays of 32 words.
    {
      primeBits: 60,
      mostPrimes: 32,
      hybrid: "byCount",
      plainPrimeStep: 16,
      specialPrimeLeads: false,
      encryptionRescales: true,
      roundsUpward: false,
    },
    { ckks: { mostPrimes: 63 } },
  ),
  {
    id: "tfhe-boolean",
    title: "TFHE-rs Boolean",
    family: "gates",
    library: "tfhe",
    scheme: "cggi",
    parameterSet: "DEFAULT_PARAMETERS",
    ringDegree: 512,
    lweDimension: 805,
    modulusBits: 32,
    failureBits: 64,
    muxBootstraps: 2,
  },
  {
    id: "tfhe-shortint",
    title: "TFHE-rs shortint",
    family: "lookups",
    library: "tfhe",
    scheme: "shortint",
    parameterSet: "PARAM_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128",
    ringDegree: 2048,
    lweDimension: 918,
    modulusBits: 64,
    failureBits: 128,
    muxBootstraps: 1,
  },
];

export const DEFAULT_BACKEND = "seal-bfv";

export function backendOf(id: string): Backend | undefined {
  return BACKENDS.find((backend) => backend.id === id);
}
