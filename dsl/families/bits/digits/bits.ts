/**
 * A bit of a word is not a ciphertext. It is a function of a few small numbers, and costs nothing until something asks
 * for a digit of such bits. One table then gives the whole digit, at whatever width and place its reader wants.
 */

import { affine, commonFactor, constantForm, type Form, type InputWord, type Network, sizeOf } from "./network.ts";
import { listOf, type Table } from "./tables.ts";

/** A number from 0 to size − 1: either a form, or one bit of an input, which the client can put in any digit. */
export interface Atom {
  /** A form has the number of its sum. The bits of an input have consecutive ids, which come before those. */
  readonly id: number;
  readonly size: number;
  readonly form: Form | undefined;
  readonly input: InputWord | undefined;
  readonly place: number;
}

/** Atoms in the order of their ids. Their states count up with the first atom as the lowest place. */
export type Support = readonly Atom[];

export interface TableBit {
  /** A public bit has none. */
  readonly support: Support;
  /** It has an entry for each state of the support. */
  readonly truth: Table;
  /** This is the circuit node that defined it. */
  readonly node: number;
}

const FIRST_INPUT_ID = -(2 ** 30);
const NO_ATOMS: Support = [];

export function statesOf(support: Support): number {
  let states = 1;
  for (const atom of support) states *= atom.size;
  return states;
}

export function compareSupports(a: Support, b: Support): number {
  if (a === b) return 0;
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i].id !== b[i].id) return a[i].id - b[i].id;
  return a.length - b.length;
}

export function isPublic(bit: TableBit): boolean {
  return bit.support.length === 0;
}

export function isInputBit({ support }: TableBit): boolean {
  return support.length === 1 && support[0].input !== undefined;
}

export function overlap(a: TableBit, b: TableBit): boolean {
  if (a.support === b.support) return a.support.length > 0;
  for (const atom of a.support) for (const other of b.support) if (atom.id === other.id) return true;
  return false;
}

function union(a: Support, b: Support): Support {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  if (a.length === 1 && b.length === 1)
    return a[0].id === b[0].id ? a : a[0].id < b[0].id ? [a[0], b[0]] : [b[0], a[0]];
  const added = b.filter((atom) => !a.some(({ id }) => id === atom.id));
  return added.length === 0 ? a : [...a, ...added].sort((x, y) => x.id - y.id);
}

/** The forms of a support, from the one that gets the least weight in its index. This order gives the least noise. */
function byWeight(support: Support): Atom[] {
  const urgency = ({ form, size }: Atom): number => (form as Form).noise / (size * size - 1);
  return support.filter(({ form }) => form).sort((a, b) => urgency(b) - urgency(a));
}

export class Bits {
  readonly zero: TableBit;
  readonly one: TableBit;
  /** An index holds this many bits. */
  readonly indexBits: number;
  private readonly identity: Table;
  private readonly shapes: Shapes = { shape: undefined, longer: new Map() };
  private nextInputId = FIRST_INPUT_ID;

  constructor(readonly network: Network) {
    [this.zero, this.one] = [0, 1].map((bit) => ({ support: NO_ATOMS, truth: network.tables.of([bit]), node: 0 }));
    this.identity = network.tables.of([0, 1]);
    this.indexBits = Math.log2(network.limits.capacity);
  }

  input(index: number, slot: number, width: number): TableBit[] {
    const { node } = this.network;
    const input = { node, index, slot, digits: new Map() };
    return listOf(width, (place) => {
      const atom = { id: this.nextInputId++, size: 2, form: undefined, input, place };
      return { support: [atom], truth: this.identity, node };
    });
  }

  constant(value: bigint, width: number): TableBit[] {
    return listOf(width, (place) => ((value >> BigInt(place)) & 1n ? this.one : this.zero));
  }

  negation(bit: TableBit): TableBit {
    if (isPublic(bit)) return bit === this.one ? this.zero : this.one;
    return { support: bit.support, truth: this.network.tables.oppositeOf(bit.truth), node: bit.node };
  }

  /** Makes the bit with these entries, on the atoms that it really depends on. */
  fromEntries(support: Support, entries: number[]): TableBit {
    for (let i = 0, stride = 1; i < support.length; stride *= support[i++].size) {
      const { size } = support[i];
      let matters = false;
      for (let state = stride; state < entries.length && !matters; state++)
        matters = ((state / stride) | 0) % size > 0 && entries[state] !== entries[state - stride];
      if (matters) continue;
      const kept = entries.filter((_, state) => ((state / stride) | 0) % size === 0);
      return this.fromEntries(support.toSpliced(i, 1), kept);
    }
    if (support.length === 0) return entries[0] ? this.one : this.zero;
    return { support, truth: this.network.tables.of(entries), node: this.network.node };
  }

  /** Gives the low bits of at(form). The form must be within the capacity and the noise of an index. */
  of(form: Form, width: number, at: (value: number) => number): TableBit[] {
    const size = sizeOf(form);
    const isFlipped = size > 1 && form.terms[1] < 0;
    const own = isFlipped ? affine(form, -1, form.most) : affine(form, 1, -form.least);
    const support =
      size === 1 ? NO_ATOMS : [{ id: this.network.sumOf(own.terms), size, form: own, input: undefined, place: 0 }];
    const values: number[] = [];
    for (let state = 0; state < size; state++) values.push(at(isFlipped ? form.most - state : form.least + state));
    const { tables, node } = this.network;
    const table = tables.of(values);
    const bits: TableBit[] = [];
    for (let place = 0; place < width; place++) {
      const truth = tables.bitOf(table, place);
      bits.push(truth.least < truth.most ? { support, truth, node } : truth.most > 0 ? this.one : this.zero);
    }
    return bits;
  }

  flag(form: Form, test: (value: number) => boolean): TableBit {
    return this.of(form, 1, (value) => Number(test(value)))[0];
  }

  /** Gives the atoms of all these bits, if one index can hold them without refreshing any. */
  jointSupport(bits: readonly TableBit[]): Support | undefined {
    const { capacity, squaredNorm } = this.network.limits;
    let support = NO_ATOMS;
    for (const bit of bits) {
      support = union(support, bit.support);
      if (statesOf(support) > capacity) return undefined;
    }
    if (support.length < 2 || bits.some((bit) => bit.support.length === support.length)) return support;
    let [noise, weight] = [support.filter(({ input }) => input).length, 1];
    for (const { form, size } of byWeight(support)) {
      noise += weight * weight * (form as Form).noise;
      weight *= size;
    }
    return noise <= squaredNorm ? support : undefined;
  }

  /** Gives Σ weight·bit in each state of a support that has all the bits' atoms. */
  valuesOn(support: Support, bits: readonly TableBit[], weights: readonly number[]): number[] {
    const values = listOf(statesOf(support), () => 0);
    bits.forEach(({ support: own, truth: { entries } }, i) => {
      if (own.length === support.length) {
        for (let state = 0; state < values.length; state++) values[state] += weights[i] * entries[state];
        return;
      }
      for (let state = 0; state < values.length; state++) {
        let row = 0;
        for (let j = 0, k = 0, rest = state, stride = 1; k < own.length; rest = (rest / support[j++].size) | 0) {
          if (support[j].id !== own[k].id) continue;
          row += (rest % own[k].size) * stride;
          stride *= own[k++].size;
        }
        values[state] += weights[i] * entries[row];
      }
    });
    return values;
  }

  /** Gives the number that a word's bits make, with no sign, in each state of a support. */
  numbersOn(support: Support, word: readonly TableBit[]): bigint[] {
    return word.reduceRight(
      (high, bit) => this.valuesOn(support, [bit], [1]).map((low, state) => 2n * high[state] + BigInt(low)),
      listOf(statesOf(support), () => 0n),
    );
  }

  fromNumbers(support: Support, numbers: readonly bigint[], width: number): TableBit[] {
    return listOf(width, (place) =>
      this.fromEntries(
        support,
        numbers.map((number) => Number((number >> BigInt(place)) & 1n)),
      ),
    );
  }

  /** Gives `width` bits of any function of the number that a few bits make. They must be `indexBits` at most. */
  tabulated(bits: readonly TableBit[], width: number, bitAt: (value: number, place: number) => number): TableBit[] {
    const support = this.jointSupport(bits);
    if (!support) {
      const index = this.digit(bits);
      const word: TableBit[] = [];
      // The bits are worked out 16 at a time, as one small number.
      for (let start = 0; start < width; start += 16) {
        const count = Math.min(16, width - start);
        const at = (value: number): number => {
          let number = 0;
          for (let place = 0; place < count; place++) number |= bitAt(value, start + place) << place;
          return number;
        };
        word.push(...this.of(index, count, at));
      }
      return word;
    }
    const values = this.valuesOn(support, bits, powersOfTwo(bits.length));
    return listOf(width, (place) =>
      this.fromEntries(
        support,
        values.map((value) => bitAt(value, place)),
      ),
    );
  }

  /** Gives Σ weight·bit for bits of inputs, whose weights are powers of two. Neighbours come in one ciphertext. */
  private inputParts(bits: readonly TableBit[], weights: readonly number[]): Form[] {
    const parts: Form[] = [];
    for (let start = 0, end = 1; start < bits.length; start = end++) {
      const { support, truth } = bits[start];
      const [{ id, input, place }] = support;
      const follows = (i: number): boolean =>
        bits[i].support[0].id === id + i - start &&
        bits[i].support[0].input === input &&
        bits[i].truth === truth &&
        weights[i] === 2 * weights[i - 1];
      while (end < bits.length && follows(end)) end++;
      const digit = this.network.input(input as InputWord, place, end - start, 31 - Math.clz32(weights[start]));
      parts.push(truth === this.identity ? digit : affine(digit, -1, digit.most));
    }
    return parts;
  }

  /** Looks up a function of several atoms. The bits of inputs come highest in the index, as their weights are free. */
  private lookUpOn(support: Support, table: Table): Form {
    const { network } = this;
    if (support.length === 1) {
      const { id, form } = support[0];
      return network.entryOf(id, table, 0, (form as Form).depth + 1);
    }
    const values = table.entries;
    const weights = new Map<Atom, number>();
    let weight = 1;
    const parts = byWeight(support).map((atom) => {
      weights.set(atom, weight);
      weight *= atom.size;
      return affine(atom.form as Form, weight / atom.size, 0);
    });
    const inputs = support.filter(({ input }) => input);
    for (const [i, atom] of inputs.entries()) weights.set(atom, 2 ** (Math.ceil(Math.log2(weight)) + i));
    const literals = inputs.map((atom) => ({ support: [atom], truth: this.identity, node: 0 }));
    const inputWeights = inputs.map((atom) => weights.get(atom) as number);
    const index = network.quietSum([...parts, ...this.inputParts(literals, inputWeights)]);
    const byIndex = listOf(network.limits.capacity, () => values[0]);
    values.forEach((value, state) => {
      let [at, rest] = [0, state];
      for (const atom of support) {
        at += (rest % atom.size) * (weights.get(atom) as number);
        rest = (rest / atom.size) | 0;
      }
      byIndex[at] = value;
    });
    return network.lookUp(index, (at) => byIndex[at]);
  }

  /** A multiple of a table is not looked up, so that every place of a digit shares the table. */
  private partOf(group: Group): Form {
    const { network } = this;
    const { support, bits } = group;
    const { table, factor, offset, isLinear } = this.shapeOf(group);
    if (isLinear) return affine(support[0].form as Form, factor, offset);
    const reader = network.node;
    network.node = 0;
    for (const bit of bits) network.node = Math.max(network.node, bit.node);
    const form = this.lookUpOn(support, table);
    network.node = reader;
    return affine(form, factor, offset);
  }

  /** Bits that are all on one atom have the same shape whatever that atom is, so it is worked out once. */
  private shapeOf({ support, bits, weights }: Group): Shape {
    let known: Shapes | undefined = support.length === 1 ? this.shapes : undefined;
    for (let i = 0; known && i < bits.length; i++) {
      const key = bits[i].truth.id * this.network.limits.capacity + weights[i];
      if (!known.longer.has(key)) known.longer.set(key, { shape: undefined, longer: new Map() });
      known = known.longer.get(key);
    }
    if (known?.shape) return known.shape;
    const values = this.valuesOn(support, bits, weights);
    const step = values[1] - values[0];
    const isLinear = known !== undefined && values.every((value, state) => value === values[0] + step * state);
    const offset = isLinear ? values[0] : Math.min(...values);
    const factor = isLinear ? step : values.reduce((common, value) => commonFactor(value - offset, common), 0);
    const table = this.network.tables.of(values.map((value) => ((value - offset) / factor) | 0));
    const shape = { table, factor, offset, isLinear };
    if (known) known.shape = shape;
    return shape;
  }

  /** Gives the number that these bits make, lowest first, as parts that are each as cheap as they can be. */
  parts(word: readonly TableBit[]): Form[] {
    const groups: Group[] = [];
    const inputs: Group = { support: NO_ATOMS, bits: [], weights: [] };
    let constant = 0;
    for (let place = 0; place < word.length; place++) {
      const bit = word[place];
      if (isPublic(bit)) {
        if (bit === this.one) constant += 1 << place;
        continue;
      }
      let group = isInputBit(bit) ? inputs : undefined;
      for (let i = 0; !group && i < groups.length; i++) {
        const other = groups[i];
        const joins = compareSupports(other.support, bit.support) === 0;
        // A function of several atoms takes a rotation of its own, so two of them are better looked up together.
        const mayJoin =
          !joins && (Math.min(other.support.length, bit.support.length) > 1 || overlap(other.bits[0], bit));
        const support = joins ? other.support : mayJoin && this.jointSupport([...other.bits, bit]);
        if (support) [group, other.support] = [other, support];
      }
      if (!group) {
        group = { support: bit.support, bits: [], weights: [] };
        groups.push(group);
      }
      group.bits.push(bit);
      group.weights.push(1 << place);
    }
    const parts = groups.map((group) => this.partOf(group));
    if (inputs.bits.length > 0) parts.push(...this.inputParts(inputs.bits, inputs.weights));
    if (constant > 0 || parts.length === 0) parts.push(constantForm(constant));
    return parts;
  }

  /** Gives the number that up to `indexBits` bits make, quiet enough to be an index. */
  digit(word: readonly TableBit[], noise?: number): Form {
    return this.network.quietSum(this.parts(word), noise);
  }
}

/** These bits of a digit come from one table. */
interface Group {
  support: Support;
  bits: TableBit[];
  weights: number[];
}

/** A group's number is offset + factor·entry. If it is linear, each entry is its own state and needs no lookup. */
interface Shape {
  table: Table;
  factor: number;
  offset: number;
  isLinear: boolean;
}

/** This is a tree, with a branch for each bit's truth table and weight. */
interface Shapes {
  shape: Shape | undefined;
  longer: Map<number, Shapes>;
}

export function powersOfTwo(count: number): number[] {
  return listOf(count, (place) => 1 << place);
}
