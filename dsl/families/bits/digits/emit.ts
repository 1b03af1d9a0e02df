/** Writes out the part of a network that the prints need, as a plan's operations. */

import { type Budget, mapWires, refuseLargePlan } from "../../../plan/builder.ts";
import { type Body, Opcode, type PlanOutput, wiresOf } from "../../../plan/plan.ts";
import { entriesOf } from "../lookup.ts";
import { Kind, type Network } from "./network.ts";

const INPUT_ARGUMENTS = 5;

/** Groups the needed values into operations. Each is led by its first value, and a rotation can have several. */
export class Emission {
  rotations = 0;
  depth = 0;
  private operations = 0;
  /** By value: its operation's first value, or −1 if no print needs it. */
  private readonly leaders: Int32Array;
  /** By value: the next of its operation, or −1. */
  private readonly followers: Int32Array;

  constructor(
    private readonly network: Network,
    private readonly outputs: PlanOutput[],
    sharesRotations: boolean,
  ) {
    const { kinds, sources, sums, latest, earlier, details, tables, limits } = network;
    const leaders = new Int32Array(kinds.length).fill(-1);
    [this.leaders, this.followers] = [leaders, leaders.slice()];
    for (const output of outputs) {
      for (const value of wiresOf(output)) {
        leaders[value] = value;
        this.depth = Math.max(this.depth, network.depths.at(value));
      }
    }
    for (let value = kinds.length - 1; value >= 0; value--) {
      if (leaders[value] < 0) continue;
      this.operations++;
      if (kinds.at(value) === Kind.input) continue;
      this.rotations += Number(kinds.at(value) === Kind.lookup);
      const sum = sources.at(value);
      for (let at = sums.starts.at(sum); at < sums.starts.at(sum + 1); at += 2)
        leaders[sums.terms.at(at)] = sums.terms.at(at);
    }
    for (let sum = 0; sharesRotations && sum < sums.count; sum++) {
      let [first, count] = [-1, 0];
      for (let value = latest.at(sum); value >= 0; value = earlier.at(value)) {
        if (leaders[value] < 0 || kinds.at(value) !== Kind.lookup) continue;
        if (count > 0 && (count + 1) * tables.all[details.at(value)].entries.length <= limits.capacity) {
          this.followers[value] = first;
          for (let other = first; other >= 0; other = this.followers[other]) leaders[other] = value;
          this.rotations--;
          this.operations--;
        } else count = 0;
        first = value;
        count++;
      }
    }
  }

  /** Gives the operations by their nodes. None goes before the node of its operands. */
  private ordered(nodeCount: number): { order: Int32Array; nodes: Int32Array } {
    const [{ kinds, sources, sums }, { leaders, followers }] = [this.network, this];
    const [nodes, starts] = [new Int32Array(leaders.length), new Int32Array(nodeCount + 1)];
    for (let value = 0; value < leaders.length; value++) {
      if (leaders[value] !== value) continue;
      let node = nodeCount;
      for (let each = value; each >= 0; each = followers[each]) node = Math.min(node, this.network.nodes.at(each));
      const sum = sources.at(value);
      for (let at = sums.starts.at(sum); kinds.at(value) !== Kind.input && at < sums.starts.at(sum + 1); at += 2)
        node = Math.max(node, nodes[leaders[sums.terms.at(at)]]);
      nodes[value] = node;
      starts[node + 1]++;
    }
    for (let node = 0; node < nodeCount; node++) starts[node + 1] += starts[node];
    const order = new Int32Array(this.operations);
    for (let value = 0; value < leaders.length; value++)
      if (leaders[value] === value) order[starts[nodes[value]]++] = value;
    return { order, nodes };
  }

  private inputArguments(value: number): number[] {
    const { inputArguments, sources } = this.network;
    const all = Array.from({ length: INPUT_ARGUMENTS }, (_, i) => inputArguments.at(sources.at(value) + i));
    const [index, slot, bit, width, shift] = all;
    return width === 1 && shift === 0 ? [index, slot, bit] : [index, slot, bit, shift, width];
  }

  /** Writes a lookup's number of tables and their entries, and returns the index of its first entry. */
  private writeTables(value: number, count: number, all: Float64Array, start: number): number {
    const { tables, details, limits } = this.network;
    const size = entriesOf(count, limits);
    let first = 0;
    all[start] = count;
    for (let [each, at] = [value, start + 1]; each >= 0; each = this.followers[each], at += size) {
      const { entries } = tables.all[details.at(each)];
      // The entries before the last `capacity` are those again, negated, at negative indices.
      first = Math.min(0, limits.capacity - entries.length);
      for (let i = 0; i < (first < 0 ? size : entries.length); i++)
        all[at + i] = entries[(i % limits.capacity) - first];
    }
    return first;
  }

  body(budget: Budget): Body {
    const [{ network, followers }, { kinds, sources, sums, details, limits }] = [this, this.network];
    const { order, nodes } = this.ordered(budget.circuit.ops.length);
    if (order.length > budget.limits.nodes) refuseLargePlan(budget, nodes[order[budget.limits.nodes]]);
    const [operandStarts, argumentStarts, resultStarts] = [0, 1, 2].map(() => new Int32Array(order.length + 1));
    const renamed = new Int32Array(followers.length);
    order.forEach((value, index) => {
      const [kind, sum] = [kinds.at(value), sources.at(value)];
      let results = 0;
      for (let each = value; each >= 0; each = followers[each]) renamed[each] = resultStarts[index] + results++;
      const count = kind === Kind.input ? 0 : (sums.starts.at(sum + 1) - sums.starts.at(sum)) / 2;
      const entries = kind === Kind.lookup ? 1 + results * entriesOf(results, limits) : 0;
      operandStarts[index + 1] = operandStarts[index] + count;
      resultStarts[index + 1] = resultStarts[index] + results;
      argumentStarts[index + 1] =
        argumentStarts[index] + (kind === Kind.input ? this.inputArguments(value).length : 1 + count + entries);
    });
    const [opcodes, operands] = [new Uint8Array(order.length), new Int32Array(operandStarts[order.length])];
    const all = new Float64Array(argumentStarts[order.length]);
    for (let index = 0; index < order.length; index++) {
      const value = order[index];
      const [kind, start] = [kinds.at(value), argumentStarts[index]];
      opcodes[index] = kind === Kind.input ? Opcode.input : kind === Kind.lookup ? Opcode.lookup : Opcode.combine;
      if (kind === Kind.input) {
        all.set(this.inputArguments(value), start);
        continue;
      }
      const [from, count] = [sums.starts.at(sources.at(value)), operandStarts[index + 1] - operandStarts[index]];
      let least = 0;
      for (let i = 0; i < count; i++) {
        const [operand, weight] = [sums.terms.at(from + 2 * i), sums.terms.at(from + 2 * i + 1)];
        operands[operandStarts[index] + i] = renamed[operand];
        all[start + 1 + i] = weight;
        least += weight * (weight > 0 ? network.least : network.most).at(operand);
      }
      const results = resultStarts[index + 1] - resultStarts[index];
      all[start] =
        kind === Kind.lookup ? this.writeTables(value, results, all, start + 1 + count) - least : details.at(value);
    }
    const columns = { opcodes, operandStarts, operands, argumentStarts, arguments: all, resultStarts };
    return {
      operations: { ...columns, nodes: order.map((value) => nodes[value]) },
      outputs: mapWires(this.outputs, (value) => renamed[value]),
    };
  }
}
