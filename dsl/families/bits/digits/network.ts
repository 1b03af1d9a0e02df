/**
 * The ciphertexts of a plan on digits, in flat arrays. Asking for one twice gives the same one, and whatever no print
 * needs is left out of the plan, so the lowering can ask freely.
 */

import { Column } from "../../../common/column.ts";
import { type Budget, refuseLargePlan } from "../../../plan/builder.ts";
import type { LookupLimits } from "../lookup.ts";
import { addTerms, Sums, type Terms } from "./sums.ts";
import { type Table, Tables } from "./tables.ts";

/** A constant plus a weighted sum of ciphertexts. It costs nothing until it is the index of a lookup. */
export interface Form {
  readonly terms: Terms;
  readonly constant: number;
  readonly least: number;
  readonly most: number;
  /** This is its variance, where a fresh or bootstrapped ciphertext has 1. */
  readonly noise: number;
  /** This is the most lookups on a path to it. */
  readonly depth: number;
}

export enum Kind {
  input,
  lookup,
  combination,
}

/** One slot of one of the circuit's inputs. */
export interface InputWord {
  readonly node: number;
  readonly index: number;
  readonly slot: number;
  /** This leads from a place, width and shift to the value that holds that digit. */
  readonly digits: Map<number, number>;
}

/** The network also holds what was asked for and never used, so it may be this much larger than a plan. */
const SLACK = 3;
const NO_TERMS: Terms = [];

export function constantForm(constant: number): Form {
  return { terms: NO_TERMS, constant, least: constant, most: constant, noise: 0, depth: 0 };
}

/** Gives weight·form + addend. */
export function affine(form: Form, weight: number, addend: number): Form {
  if (weight === 0) return constantForm(addend);
  if (weight === 1 && addend === 0) return form;
  return {
    terms: addTerms(NO_TERMS, form.terms, weight),
    constant: (weight * form.constant + addend) | 0,
    least: (weight * (weight > 0 ? form.least : form.most) + addend) | 0,
    most: (weight * (weight > 0 ? form.most : form.least) + addend) | 0,
    noise: weight * weight * form.noise,
    depth: form.depth,
  };
}

export function commonFactor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : commonFactor(b, a % b);
}

/** Gives how many values a form can take. */
export function sizeOf({ least, most }: Form): number {
  return most - least + 1;
}

export class Network {
  /** The circuit node that new values serve. */
  node = 0;
  /** This is about how many rotations have been asked for. */
  rotations = 0;
  readonly tables = new Tables();
  readonly sums = new Sums();
  /** These have an entry for each value. */
  readonly kinds = new Column(Uint8Array);
  readonly nodes = new Column(Int32Array);
  readonly least = new Column(Int16Array);
  readonly most = new Column(Int16Array);
  readonly depths = new Column(Int32Array);
  /** A lookup or a combination has its sum here, and an input its place in `inputArguments`. */
  readonly sources = new Column(Int32Array);
  /** A lookup has its table here, whose first entry is for the least sum. A combination has its constant. */
  readonly details = new Column(Int32Array);
  /** Each input has five: the circuit's input, the slot, the lowest bit, the number of bits, and their shift. */
  readonly inputArguments = new Column(Int32Array);
  /** The values made from one sum are a list: `latest` is by sum, `earlier` is by value, and −1 ends it. */
  readonly latest = new Column(Int32Array);
  readonly earlier = new Column(Int32Array);
  /** By value: for a combination, the sum of fresh and bootstrapped values whose noise it has. */
  private readonly expansions = new Column(Int32Array);

  constructor(
    private readonly budget: Budget,
    readonly limits: LookupLimits,
  ) {}

  private add(kind: Kind, source: number, detail: number, least: number, most: number, depth: number): number {
    const value = this.kinds.length;
    if (value > SLACK * this.budget.limits.nodes) refuseLargePlan(this.budget, this.node);
    this.kinds.push(kind);
    this.nodes.push(this.node);
    this.least.push(least);
    this.most.push(most);
    this.depths.push(depth);
    this.sources.push(source);
    this.details.push(detail);
    this.expansions.push(-1);
    this.earlier.push(kind === Kind.input ? -1 : this.latest.at(source));
    if (kind !== Kind.input) this.latest.set(source, value);
    return value;
  }

  sumOf(terms: Terms): number {
    const sum = this.sums.numberOf(terms);
    if (sum === this.latest.length) this.latest.push(-1);
    return sum;
  }

  private find(kind: Kind, sum: number, detail: number): number {
    let value = this.latest.at(sum);
    while (value >= 0 && (this.details.at(value) !== detail || this.kinds.at(value) !== kind))
      value = this.earlier.at(value);
    return value;
  }

  private expanded(terms: Terms): Terms {
    let all = NO_TERMS;
    for (let i = 0; i < terms.length; i += 2) {
      const sum = this.expansions.at(terms[i]);
      all = addTerms(all, sum < 0 ? [terms[i], 1] : this.sums.termsOf(sum), terms[i + 1]);
    }
    return all;
  }

  formOf(terms: Terms, constant: number): Form {
    let least = constant;
    let most = constant;
    let depth = 0;
    let isPlain = true;
    for (let i = 0; i < terms.length; i += 2) {
      const value = terms[i];
      const weight = terms[i + 1];
      least += weight * (weight > 0 ? this.least : this.most).at(value);
      most += weight * (weight > 0 ? this.most : this.least).at(value);
      depth = Math.max(depth, this.depths.at(value));
      isPlain &&= this.expansions.at(value) < 0;
    }
    const independent = isPlain ? terms : this.expanded(terms);
    let noise = 0;
    for (let i = 1; i < independent.length; i += 2) noise += independent[i] * independent[i];
    return { terms, constant: constant | 0, least: least | 0, most: most | 0, noise, depth };
  }

  sum(parts: readonly Form[]): Form {
    if (parts.length === 1) return parts[0];
    let terms = NO_TERMS;
    let constant = 0;
    for (const part of parts) {
      terms = addTerms(terms, part.terms, 1);
      constant += part.constant;
    }
    return this.formOf(terms, constant);
  }

  /** The client encrypts `width` bits of an input from `place` on, moved up by `shift`. */
  input(word: InputWord, place: number, width: number, shift: number): Form {
    const key = (place * 16 + width) * 16 + shift;
    let value = word.digits.get(key);
    if (value === undefined) {
      value = this.add(Kind.input, this.inputArguments.length, 0, 0, ((1 << width) - 1) << shift, 0);
      this.nodes.set(value, word.node);
      for (const argument of [word.index, word.slot, place, width, shift]) this.inputArguments.push(argument);
      word.digits.set(key, value);
    }
    return this.formOf([value, 1], 0);
  }

  /** Gives a form the narrower range that the caller knows it has, as in b + c·(a − b). The plan's check proves it. */
  bounded(form: Form, least: number, most: number): Form {
    const sum = this.sumOf(form.terms);
    let value = this.find(Kind.combination, sum, form.constant);
    if (value < 0) {
      const expansion = this.sumOf(this.expanded(form.terms));
      value = this.add(Kind.combination, sum, form.constant, least, most, form.depth);
      this.expansions.set(value, expansion);
    }
    return this.formOf([value, 1], 0);
  }

  /** Gives the one ciphertext that holds a form. */
  valueOf(form: Form): number {
    const isPlain = form.terms.length === 2 && form.terms[1] === 1 && form.constant === 0;
    return (isPlain ? form : this.bounded(form, form.least, form.most)).terms[0];
  }

  /**
   * Gives at(index), with fresh noise. An index can span up to twice the capacity if at(i) + at(i + capacity) is the
   * same even number for every i, as it is for a sign: a rotation past the end of a table reads it again, negated.
   */
  lookUp(index: Form, at: (index: number) => number): Form {
    const entries: number[] = [];
    for (let i = index.least; i <= index.most; i++) entries.push(at(i));
    return this.lookUpIn(index, entries);
  }

  /** `entries` starts at the least index, and is used up. */
  lookUpIn(index: Form, entries: number[]): Form {
    const { capacity } = this.limits;
    let least = entries[0];
    let most = least;
    for (let i = 1; i < entries.length; i++) {
      if (entries[i] < least) least = entries[i];
      if (entries[i] > most) most = entries[i];
    }
    if (least === most) return constantForm(least);
    // A sum and its negation share their rotations.
    const isFlipped = index.terms[1] < 0;
    if (isFlipped) entries.reverse();
    const offset = entries.length > capacity ? (entries[0] + entries[capacity]) >> 1 : least;
    if (offset !== 0) for (let i = 0; i < entries.length; i++) entries[i] -= offset;
    const sum = this.sumOf(isFlipped ? addTerms(NO_TERMS, index.terms, -1) : index.terms);
    return this.entryOf(sum, this.tables.of(entries), offset, index.depth + 1);
  }

  /** Gives offset + the entry for a sum, in a table that starts at the least sum. */
  entryOf(sum: number, table: Table, offset: number, depth: number): Form {
    let value = this.find(Kind.lookup, sum, table.id);
    if (value < 0 && this.latest.at(sum) >= 0 && table.entries.length <= this.limits.capacity) {
      const opposite = this.find(Kind.lookup, sum, this.tables.oppositeOf(table).id);
      if (opposite >= 0) return this.formOf([opposite, -1], offset + table.most);
    }
    if (value < 0) {
      const isShared = this.limits.sharesRotations && 2 * table.entries.length <= this.limits.capacity;
      this.rotations += isShared && this.latest.at(sum) >= 0 ? 0 : 1;
      value = this.add(Kind.lookup, sum, table.id, table.least, table.most, depth);
    }
    return {
      terms: [value, 1],
      constant: offset,
      least: offset + table.least,
      most: offset + table.most,
      noise: 1,
      depth,
    };
  }

  /** Gives the same number with fresh noise. A multiple of one lookup comes from a table of those multiples. */
  refreshed(form: Form): Form {
    if (form.noise <= 1) return form;
    const [value, weight] = form.terms;
    if (form.terms.length === 2 && this.kinds.at(value) === Kind.lookup) {
      const table = this.tables.of(this.tables.all[this.details.at(value)].entries.map((at) => at * Math.abs(weight)));
      const multiple = this.entryOf(this.sources.at(value), table, 0, form.depth);
      return affine(multiple, Math.sign(weight), form.constant);
    }
    const factor = form.terms.reduce((common, term, i) => (i % 2 === 1 ? commonFactor(common, term) : common), 0);
    const index = this.formOf(
      form.terms.map((term, i) => (i % 2 === 1 ? term / factor : term)),
      0,
    );
    return this.lookUp(index, (at) => factor * at + form.constant);
  }

  /** Adds the parts up, and refreshes the noisiest of them for as long as the sum is noisier than `most`. */
  quietSum(given: readonly Form[], most = this.limits.squaredNorm): Form {
    for (let parts = given; ; ) {
      const sum = this.sum(parts);
      if (sum.noise <= most) return sum;
      // Parts that are quiet by themselves can repeat a value, whose noise then adds up with itself.
      if (parts.every(({ noise }) => noise <= 1)) {
        const split: Form[] = [constantForm(sum.constant)];
        for (let i = 0; i < sum.terms.length; i += 2) split.push(this.formOf(sum.terms.slice(i, i + 2), 0));
        if (split.every(({ noise }) => noise <= 1)) return sum;
        parts = split;
      }
      const noisiest = parts.reduce((best, part, i) => (part.noise > parts[best].noise ? i : best), 0);
      parts = parts.with(noisiest, this.refreshed(parts[noisiest]));
    }
  }
}
