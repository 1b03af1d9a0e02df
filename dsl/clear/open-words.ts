import { argumentOf, type Circuit, hasDeclaredRanges, Op, typeOf } from "../circuit/circuit.ts";
import { hullOf, type Interval } from "../common/meaning.ts";
import { bitLength } from "../common/modular.ts";

/**
 * Values size the word of an exact EncInt that has no range. Where other inputs have a range or a type, one word for
 * all would undo those: after `EncInt sum = 0`, no sum would be narrow. So there, each place in the source that
 * encrypts gets a word of its own. This gives those words' ranges, by input.
 */
export function openWordsOf(circuit: Circuit): Map<number, Interval<bigint>> {
  const { ops, spans, bounds } = circuit;
  const isDeclared = hasDeclaredRanges(circuit) || circuit.types.length > 1;
  const isOpen = (node: number): boolean => ops[node] === Op.input && !bounds.has(node) && !typeOf(circuit, node);
  const open = circuit.meaning.kind === "exact" && isDeclared ? [...ops.keys()].filter(isOpen) : [];
  const extremes = new Map<number, Interval<bigint>>();
  for (const node of open) {
    const values = [circuit.inputs[argumentOf(circuit, node)]].flat() as bigint[];
    extremes.set(spans[2 * node], hullOf([...values, ...(extremes.get(spans[2 * node]) ?? [0n, 1n])]));
  }
  return new Map(
    open.map((node) => {
      const [least, most] = extremes.get(spans[2 * node]) as Interval<bigint>;
      const top = 1n << BigInt(Math.max(bitLength(most), least < 0n ? bitLength(~least) : 0));
      return [argumentOf(circuit, node), [least < 0n ? -top : 0n, top - 1n]];
    }),
  );
}
