import type { BitBackend, EncryptedBackend } from "../backends/backends.ts";
import { type Circuit, Op, typeOf } from "../circuit/circuit.ts";
import { bitLength, product } from "../common/modular.ts";
import { digitCount } from "../families/levelled/parameters/digits.ts";
import { securityOf } from "../families/levelled/parameters/security.ts";
import { type Parameters, reportedNumber } from "../schemas/report.ts";
import type { Pinned } from "../schemas/request.ts";
import { blindRotations } from "./counts.ts";
import type { Operations, Plan } from "./plan.ts";

/** The report's account of a ring. It is given the planned one first, and then the one that the library built. */
export function ringParameters(ringDegree: number, primes: bigint[], pinned: Pinned): Parameters {
  const modulusBits = bitLength(product(primes));
  const securityBits = securityOf(ringDegree, modulusBits, pinned.security ?? 128);
  return { ringDegree, modulusBits, modulusChain: primes.map(bitLength), securityBits, insecure: securityBits === 0 };
}

/** Whether some size, or the domain of some function, follows from how large the inputs are. */
export function adaptsToInputs(circuit: Circuit): boolean {
  const { meaning, ops, sites } = circuit;
  const isOpen = meaning.kind === "exact" || meaning.kind === "real";
  return sites.length > 0 || (isOpen && ops.some((op, node) => op !== Op.constant && !typeOf(circuit, node)));
}

function isSizedFromValues(circuit: Circuit): boolean {
  return adaptsToInputs(circuit) && circuit.ops.some((op, node) => op === Op.input && !circuit.bounds.has(node));
}

/** Of what is encrypted or printed. A product can be wider on the way. */
function widestWord(circuit: Circuit, encIntWidth: number): number {
  const printed = new Set(circuit.prints.map((print) => ("node" in print ? print.node : 0)));
  const widthOf = (node: number): number => typeOf(circuit, node)?.width ?? encIntWidth;
  return (
    circuit.ops.reduce(
      (most, op, node) => (op === Op.input || (node > 0 && printed.has(node)) ? Math.max(most, widthOf(node)) : most),
      0,
    ) || encIntWidth
  );
}

/** A run fails no more often than all its bootstraps together. Decrypting a fresh bit is far safer than any one. */
function failureOf({ opcodes }: Operations, backend: BitBackend): number {
  const bootstraps = opcodes.reduce((sum, opcode) => sum + blindRotations(opcode, backend), 0);
  return Math.ceil(10 * (Math.log2(Math.max(1, bootstraps)) - backend.failureBits)) / 10;
}

export function parametersOf(
  { header, operations }: Plan,
  backend: EncryptedBackend,
  circuit: Circuit,
  pinned: Pinned,
): Parameters {
  const { encoding, ring, slots, keys } = header;
  const common: Parameters = {
    encoding: encoding.kind,
    ...(encoding.kind === "bits" && { wordSize: widestWord(circuit, encoding.width) }),
    sizedFromValues: isSizedFromValues(circuit),
  };
  if (backend.family !== "levelled") {
    const { parameterSet, ringDegree, lweDimension, modulusBits } = backend;
    const log2FailureProbability = failureOf(operations, backend);
    const set = { parameterSet, ringDegree, lweDimension, modulusBits, log2FailureProbability };
    return { ...set, securityBits: 128, insecure: false, ...common };
  }
  if (!ring) throw new Error("a levelled plan has no ring");
  const bootstrapping = keys.bootstrapping ? backend.bootstrapping : undefined;
  return {
    ...ringParameters(ring.ringDegree, [...ring.primes, ...ring.specialPrimes], pinned),
    ...(ring.digitPrimes && { keySwitchDigits: digitCount(ring), specialPrimes: ring.specialPrimes.length }),
    ...(bootstrapping && { modulusBits: bootstrapping.modulusBits, securityNote: bootstrapping.security }),
    ...(encoding.kind === "real"
      ? { scaleBits: Math.round(Math.log2(ring.levels[0].scale)), precisionBits: encoding.precisionBits }
      : { plainModulus: reportedNumber(ring.plainModulus) }),
    slots,
    rotationKeys: keys.rotations.length,
    ...common,
  };
}
