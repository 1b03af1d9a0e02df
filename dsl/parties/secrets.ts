/** A client's own values become `Inputs`, and its decrypted prints become numbers that show no noise. */

import { largestMagnitude } from "../clear/ranges.ts";
import { NATIVE_LIMITS } from "../common/limits.ts";
import { rawOf, type Scalar } from "../common/meaning.ts";
import { invalid, Problems } from "../common/problem.ts";
import type { Data } from "../front/inputs/data.ts";
import { Ledger } from "../front/inputs/ledger.ts";
import { readInputs } from "../front/inputs/read.ts";
import { checkedItems, checkedNumber, refuseValue } from "../front/inputs/value-check.ts";
import type { RealReading } from "../plan/plan.ts";
import type { Options } from "../schemas/request.ts";
import type { SecretInput } from "./interface.ts";
import type { Inputs } from "./layout.ts";
import type { Sender } from "./owners.ts";

function valuesOf({ name, type, sized, isReal, shape, range, labels }: SecretInput, given: Data): Scalar[] {
  const rules = { name, typeName: type, isReal, range, labels, capacity: range };
  function within(data: Data, depth: number): Scalar[] {
    if (depth === shape.length) {
      const number = checkedNumber(rules, data);
      return [sized ? rawOf(number, sized) : number];
    }
    const items = checkedItems(rules, data);
    if (items.length !== shape[depth])
      refuseValue(rules, data, `starts a list of ${items.length}, where the program was compiled for ${shape[depth]}`);
    return items.flatMap((item) => within(item, depth + 1));
  }
  return within(given, 0);
}

/**
 * Gives one sender's values at their places, and nothing at the other senders'. `given` is as a request's `options` has
 * it: an object, a file's text, or several files.
 */
export function secretInputs(
  { inputs: secrets }: Sender<SecretInput>,
  given: Pick<Options, "inputs" | "columns">,
): Inputs {
  if (secrets.length === 0) return [];
  const labels = new Map(secrets.flatMap(({ name, labels: own }) => (own ? [[name, own] as const] : [])));
  const reading = { labels, limits: NATIVE_LIMITS, problems: new Problems(), ledger: new Ledger() };
  const [names, all] = [secrets.map(({ name }) => name), [] as Scalar[]];
  const found = readInputs(given, names, reading);
  for (const secret of secrets) {
    const data = found.get(secret.name) ?? invalid(undefined, `The inputs have no value for \`${secret.name}\`.`);
    for (const [i, value] of valuesOf(secret, data).entries()) all[secret.start + i] = value;
  }
  return all;
}

/**
 * The last digits of a CKKS decryption are its noise, from which the secret key can be worked out. So a print is
 * rounded to the last decimal place whose half covers its error.
 */
export function withoutNoise(values: Scalar[], { error, relativeError = 0 }: RealReading): Scalar[] {
  if (error === undefined) return values;
  const bound = Math.max(error, relativeError * largestMagnitude(values));
  const decimals = Math.max(-300, Math.min(Math.floor(-Math.log10(2 * bound)), 300));
  return values.map((value) => Number(`${BigInt(Math.round(Number(value) * 10 ** decimals))}e${-decimals}`));
}
