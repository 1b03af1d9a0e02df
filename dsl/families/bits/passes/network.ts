import { Interner } from "../../../common/interner.ts";
import { type Budget, mapWires, PlanBuilder } from "../../../plan/builder.ts";
import { readerCounts } from "../../../plan/liveness.ts";
import { argumentsAt, type Body, Opcode, operandsAt, valueCount } from "../../../plan/plan.ts";
import { emitLookup, type Lookup, largestValues, lookupOf } from "../lookup.ts";
import { MOST_BITS } from "../truth.ts";

/** A lookup that a pass can change, with the values that its tables make. */
export interface Placed extends Lookup {
  results: number[];
}

export function placed(
  { weights, constant, tables }: Omit<Lookup, "operands">,
  operands: number[],
  results: number[],
): Placed {
  return { operands, weights, constant, tables, results };
}

/** A plan's lookups, open to change in place. Values keep their numbers until it is finished. */
export class Network {
  /** Each operation has an entry, which is undefined if it is no lookup, and null if its lookup is gone. */
  readonly lookups: (Placed | undefined | null)[];
  /** By value: its operation. */
  readonly makers: Int32Array;
  /** By value: how many operations and prints read it. */
  readonly uses: Int32Array;
  /** By value: the most that it can be. */
  readonly most: Uint8Array;

  constructor(private readonly body: Body) {
    const { operations } = body;
    const { opcodes, resultStarts } = operations;
    [this.makers, this.uses] = [new Int32Array(valueCount(operations)), readerCounts(body)];
    this.most = largestValues(operations);
    // A plan has few distinct weights and tables, and its lookups share them.
    const [numbers, layouts] = [new Interner(), new Map<number, Lookup>()];
    this.lookups = Array.from(opcodes, (opcode, index) => {
      const results = new Array<number>(resultStarts[index + 1] - resultStarts[index])
        .fill(0)
        .map((_, i) => resultStarts[index] + i);
      for (const value of results) this.makers[value] = index;
      if (opcode !== Opcode.lookup) return undefined;
      const [operands, args] = [operandsAt(operations, index), argumentsAt(operations, index)];
      const number = numbers.numberOf(args, -1 - operands.length);
      const layout = layouts.get(number) ?? lookupOf(operands, args);
      layouts.set(number, layout);
      return placed(layout, operands, results);
    });
  }

  /** Whether a function of these can be listed row by row. */
  areFewBits(values: number[]): boolean {
    return values.length <= MOST_BITS && values.every((value) => this.most[value] === 1);
  }

  replace(index: number, lookup: Placed | null): void {
    for (const value of this.lookups[index]?.operands ?? []) this.uses[value]--;
    for (const value of lookup?.operands ?? []) this.uses[value]++;
    for (const value of lookup?.results ?? []) this.makers[value] = index;
    this.lookups[index] = lookup;
  }

  finish(budget: Budget): Body {
    const [{ operations, outputs }, builder] = [this.body, new PlanBuilder(budget)];
    const renamed = new Int32Array(this.uses.length);
    const rename = (value: number): number => renamed[value];
    this.lookups.forEach((lookup, index) => {
      builder.node = operations.nodes[index];
      if (lookup) {
        const first = emitLookup(builder, placed(lookup, lookup.operands.map(rename), lookup.results));
        for (const [i, value] of lookup.results.entries()) renamed[value] = first + i;
      } else if (lookup === undefined) {
        const [operands, args] = [operandsAt(operations, index).map(rename), argumentsAt(operations, index)];
        renamed[operations.resultStarts[index]] = builder.emit(operations.opcodes[index], operands, args);
      }
    });
    return builder.finish(mapWires(outputs, rename));
  }
}

/** Runs passes in turn on one network, which is quicker than writing the plan out after each. */
export function onNetwork(...passes: ((network: Network) => void)[]): (body: Body, budget: Budget) => Body {
  return (body, budget) => {
    const network = new Network(body);
    for (const pass of passes) pass(network);
    return network.finish(budget);
  };
}
