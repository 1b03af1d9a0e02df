/** A private run's client has the secrets, so it alone can set the outputs beside the true answer. */

import {
  type Compiled,
  type Diagnostic,
  errorOf,
  largestMagnitude,
  type OpenInterface,
  type Output,
  type Scalar,
  toleranceOf,
  withoutNoise,
} from "#dsl";
import { mismatchDiagnostic, verifyOutput } from "#runtime";

/** Rounding to a step of this many tolerances, or up to ten times as many, hides the noise and keeps the digits asked for. */
const FINEST_STEP = 1 / 40;

export interface Judgement {
  output: Output;
  fault?: Diagnostic;
}

/** `truth` is the program compiled for the cleartext run, with its real inputs. */
export function judgePrint(truth: Compiled, opened: OpenInterface, index: number, received: Scalar[]): Judgement {
  // A public print comes as JSON, in which an integer looks like a real.
  const decrypted = received.map((value, slot) =>
    typeof truth.expected[index][slot] === "bigint" && Number.isInteger(value) ? BigInt(value) : value,
  );
  const [{ words, error, relativeError = 0 }, standard] = [opened.prints[index], truth.standards[index]];
  // A report can be shared, and a CKKS value's noise would tell the evaluator about the secret key.
  const isNoisy =
    error !== undefined &&
    !standard?.isInteger &&
    toleranceOf(standard) > 0 &&
    decrypted.every((value) => Number.isFinite(value));
  const values = isNoisy ? withoutNoise(decrypted, { error: (toleranceOf(standard) * FINEST_STEP) / 2 }) : decrypted;
  const { approximationError: _, ...output } = verifyOutput(
    truth,
    index,
    values,
    words?.some((word) => word.some((wire) => wire >= 0)) ?? false,
  );
  // Rounding can land on the truth, which the decryption was not that near to.
  const { correctBits } = verifyOutput(truth, index, decrypted, output.encrypted);
  if (isNoisy && correctBits !== undefined)
    output.correctBits = Math.floor(Math.min(correctBits, output.correctBits ?? 0));
  if (output.matches) return { output };
  const [fault, expected] = [mismatchDiagnostic(truth, index, output), truth.expected[index]];
  const bound = Math.max(error ?? 0, relativeError * largestMagnitude(expected)) + (standard?.doubt ?? 0);
  if (!standard || errorOf(decrypted, expected) > bound) return { output, fault };
  // The plan could not know the values, and is as accurate as it promised to be for any of them.
  const message =
    `This print has ${Math.max(0, Math.floor(output.correctBits ?? 0))} correct bits, where ${standard.bits} were asked for. ` +
    "A private plan is sized for the declared ranges, and this result is much smaller than they allow. Narrow the ranges, or raise the precision.";
  const promisedBits = Math.max(0, Math.floor(Math.log2(standard.magnitude / bound)));
  return { output: { ...output, promisedBits }, fault: standard.doubt ? fault : { ...fault, message } };
}
