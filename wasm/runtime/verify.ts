import {
  type Compiled,
  type Diagnostic,
  errorOf,
  largestMagnitude,
  type Output,
  reportedNumber,
  type Scalar,
  toleranceOf,
  wiresOf,
} from "#dsl";

export const PINNED_TOO_SMALL = "The pinned parameters are too small, as predicted. Leave them on automatic.";

/** −log2 of an error, relative to a magnitude. A double has no more than 53. */
function bitsOf(error: number, magnitude: number): number {
  return Math.max(-1024, Math.min(Math.log2(magnitude / error), 53));
}

/** Gives a ciphertext's correct bits, relative to its largest value or to 1, as the noise model counts. */
export function precisionOf(slots: Scalar[], truths: Scalar[]): number {
  return bitsOf(errorOf(slots, truths), largestMagnitude(truths, 1));
}

/** Sets one print beside the true answer. The client of a private run has no plan, and says whether it was `encrypted`. */
export function verifyOutput(
  compiled: Compiled,
  index: number,
  values: Scalar[],
  encrypted = compiled.plan !== undefined && wiresOf(compiled.plan.outputs[index]).length > 0,
): Output {
  const { circuit, lines, approximationErrors, shortfalls } = compiled;
  const [expected, standard] = [compiled.expected[index], compiled.standards[index]];
  const output = {
    line: lines.lineOf(circuit.prints[index].span.start),
    // JSON has no infinity, which is what a CKKS value can decode to once it has overflowed.
    values: values.map((value) => (Number.isFinite(Number(value)) ? reportedNumber(value) : String(value))),
    expected: expected.map(reportedNumber),
    encrypted,
    ...(shortfalls?.has(index) && { promisedBits: shortfalls.get(index) }),
  };
  if (!standard || (standard.isInteger && toleranceOf(standard) < 1))
    return { ...output, matches: values.every((value, slot) => value === expected[slot]) };
  const [error, { magnitude, isApproximated, truthError }] = [errorOf(values, expected), standard];
  return {
    ...output,
    matches: error <= toleranceOf(standard),
    magnitude,
    ...(truthError && { truthError }),
    ...(encrypted && { correctBits: bitsOf(error, magnitude) }),
    ...(isApproximated && { approximationError: Math.min(approximationErrors?.[index] ?? 0, Number.MAX_VALUE) }),
  };
}

/** Joins the parts of a printed array or struct. Each was judged by itself, and the whole is as good as the worst. */
export function joinOutputs(parts: Output[]): Output {
  if (parts.length === 1) return parts[0];
  const whole: Output = {
    line: parts[0].line,
    values: parts.flatMap(({ values }) => values),
    expected: parts.flatMap(({ expected }) => expected),
    encrypted: parts.some(({ encrypted }) => encrypted),
    matches: parts.every(({ matches }) => matches),
  };
  for (const part of parts) {
    for (const key of ["magnitude", "truthError", "approximationError"] as const)
      if (part[key] !== undefined) whole[key] = Math.max(part[key], whole[key] ?? part[key]);
    for (const key of ["correctBits", "promisedBits"] as const)
      if (part[key] !== undefined) whole[key] = Math.min(part[key], whole[key] ?? part[key]);
  }
  return whole;
}

/** Judged by the cleartext run alone: a library's own noise budget can read positive when decryption is wrong. */
export function mismatchDiagnostic(
  { circuit, lines, standards, prediction }: Compiled,
  index: number,
  output: Output,
): Diagnostic {
  const [standard, slot] = [standards[index], output.values.findIndex((value, i) => value !== output.expected[i])];
  const what =
    standard && output.correctBits !== undefined
      ? `This print has ${Math.max(0, Math.floor(output.correctBits ?? 0))} correct bits, where ${standard.bits} were asked for.`
      : `This decrypted to ${output.values[slot]}, where the cleartext run gives ${output.expected[slot]}.`;
  let cause =
    "The noise was larger than predicted, which is very rare. Run it again; if it repeats, it is a fault in the playground.";
  if (standard?.doubt)
    cause = "It depends on a comparison whose values are inside its gap. The warning there says what would help.";
  else if (output.promisedBits !== undefined)
    cause = "That was predicted, and the warning at this line says what would help.";
  else if (prediction?.fault) cause = PINNED_TOO_SMALL;
  return lines.locate({ severity: "error", span: circuit.prints[index].span, message: `${what} ${cause}` });
}
