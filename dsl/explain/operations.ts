import { Opcode } from "../plan/plan.ts";

/** What each of a plan's operations is called, and what it does, for someone who is new to it. */
const WORDS: Record<keyof typeof Opcode, [title: string, meaning: string]> = {
  input: ["encrypt", "The key's owner encrypts an input, and sends the ciphertext."],
  add: ["add", "Adds two ciphertexts. It is cheap, and adds little noise."],
  subtract: ["subtract", "Subtracts one ciphertext from another. It is cheap, and adds little noise."],
  negate: ["negate", "Negates a ciphertext, at no cost in noise."],
  multiply: ["multiply", "Multiplies two ciphertexts. The product is larger, and much noisier."],
  relinearize: ["relinearise", "Brings a product back to the usual size, with an evaluation key."],
  addInteger: ["add constant", "Adds a public number."],
  multiplyInteger: ["× constant", "Multiplies by a public number. The noise grows by the same factor."],
  addReal: ["add constant", "Adds a public number."],
  multiplyReal: ["× constant", "Multiplies by a public real, which raises the scale."],
  multiplySlots: ["× constants", "Multiplies each slot by a public number of its own."],
  addSlots: ["add constants", "Adds a public number of its own to each slot."],
  multiplyMask: ["mask", "Keeps some slots, and makes the others zero."],
  rescale: ["rescale", "Divides by a prime of the modulus. The ciphertext shrinks, and has one level less."],
  dropPrimes: ["drop primes", "Leaves out primes of the modulus, to reach another ciphertext's level."],
  rotate: ["rotate", "Moves the slots round, with a rotation key."],
  bootstrap: ["bootstrap", "Refreshes a ciphertext without the secret key, and gives it levels again."],
  not: ["not", "Flips a bit. It needs no bootstrap."],
  and: ["and", "A gate. Its bootstrap also resets the noise."],
  or: ["or", "A gate. Its bootstrap also resets the noise."],
  xor: ["xor", "A gate. Its bootstrap also resets the noise."],
  mux: ["select", "Picks one of two bits by a third, with bootstraps that reset the noise."],
  combine: ["combine", "A weighted sum of digits. It needs no bootstrap, and adds noise."],
  lookup: ["lookup", "Sums digits and looks the sum up in a table, in one bootstrap that resets the noise."],
};

export type Maintenance = "relinearisation" | "rescale" | "bootstrap";

const BOOTSTRAPPED = [Opcode.bootstrap, Opcode.and, Opcode.or, Opcode.xor, Opcode.mux, Opcode.lookup];

export function operationWords(opcode: Opcode): { title: string; meaning: string } {
  const [title, meaning] = WORDS[Opcode[opcode] as keyof typeof Opcode];
  return { title, meaning };
}

/** The work that keeps a ciphertext usable. */
export function maintenanceOf(opcode: Opcode): Maintenance | undefined {
  if (BOOTSTRAPPED.includes(opcode)) return "bootstrap";
  return opcode === Opcode.relinearize ? "relinearisation" : opcode === Opcode.rescale ? "rescale" : undefined;
}
