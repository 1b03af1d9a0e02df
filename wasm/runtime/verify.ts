import {
  type Compiled,
  type Diagnostic,
  largestMagnitude,
  type Output,
  reportedNumber,
  type Scalar,
  wiresOf,
} from "#dsl";

export const PINNED_TOO_SMALL = "The pinned parameters are too small, as predicted. Leave them on automatic.";

/** −log2 of the largest error, relative to the largest expected magnitude or to 1. A double has no more than 53. */
export function correctBits(values: Scalar[], expected: Scalar[]): number {
  const error = largestMagnitude(values.map((value, slot) => Number(value) - Number(expected[slot])));
  const bits = -Math.log2(error / largestMagnitude(expected, 1));
  return Number.isNaN(bits) ? -1024 : Math.max(-1024, Math.min(bits, 53));
}

/** One print, set beside the cleartext run's. */
export function verifyOutput(
  { circuit, lines, plan, expected: all, ideal }: Compiled,
  index: number,
  values: Scalar[],
): Output {
  const expected = all[index];
  const encrypted = plan !== undefined && wiresOf(plan.outputs[index]).length > 0;
  const output = {
    line: lines.lineOf(circuit.prints[index].span.start),
    // JSON has no infinity, which is what a CKKS value can decode to once it has overflowed.
    values: values.map((value) => (Number.isFinite(Number(value)) ? reportedNumber(value) : String(value))),
    expected: expected.map(reportedNumber),
    encrypted,
    ...(ideal && {
      approximationError: largestMagnitude(expected.map((value, slot) => Number(value) - Number(ideal[index][slot]))),
    }),
  };
  const encoding = plan?.header.encoding;
  if (encoding?.kind !== "real") return { ...output, matches: values.every((value, slot) => value === expected[slot]) };
  const bits = correctBits(values, expected);
  return { ...output, matches: bits >= encoding.precisionBits, ...(encrypted && { correctBits: bits }) };
}

/** Judged by the cleartext run alone: a library's own noise budget can read positive when decryption is wrong. */
export function mismatchDiagnostic(
  { circuit, lines, plan, prediction }: Compiled,
  index: number,
  output: Output,
): Diagnostic {
  const encoding = plan?.header.encoding;
  const slot = output.values.findIndex((value, i) => value !== output.expected[i]);
  const what =
    encoding?.kind === "real"
      ? `This print has ${Math.max(0, Math.floor(output.correctBits ?? 0))} correct bits, where ${encoding.precisionBits} were asked for.`
      : `This decrypted to ${output.values[slot]}, where the cleartext run gives ${output.expected[slot]}.`;
  const cause = prediction?.fault
    ? PINNED_TOO_SMALL
    : "The noise was larger than predicted, which is very rare. Run it again; if it repeats, it is a fault in the playground.";
  return lines.locate({ severity: "error", span: circuit.prints[index].span, message: `${what} ${cause}` });
}
