/**
 * An engine has one plaintext modulus. A plan with several gets an engine for each, and this makes them look like one
 * that computes modulo their product: a key or a ciphertext is theirs, one after another. They take turns, so that a run
 * has no more threads at work than it reports.
 */

import {
  backendOf,
  bytesIn,
  type Counters,
  combinerFor,
  type EncryptedBackend,
  familyOf,
  headersByModulus,
  type PlanHeader,
  reduce,
  ringOf,
  type Scalar,
  type Shape,
  type Shapes,
  shapesOf,
} from "#dsl";
import { type Built, type Connection, Engine, type Lane } from "./engine.ts";
import { Reader, Writer } from "./wire.ts";

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

function joined(parts: Uint8Array[]): Uint8Array {
  return parts.length === 1 ? parts[0] : parts.reduce((out, part) => out.raw(part), new Writer()).finish();
}

/** A library's own serialisation has no fixed size, so its parts carry their lengths. */
function framed(parts: Uint8Array[]): Uint8Array {
  return parts.length === 1 ? parts[0] : parts.reduce((out, part) => out.bytes(part), new Writer()).finish();
}

/** Turns a list for each engine into a list for each item. */
function transposed<Item>(lists: Item[][]): Item[][] {
  return lists[0].map((_, item) => lists.map((list) => list[item]));
}

export class EngineGroup implements Pick<Engine, keyof Engine> {
  private readonly engines: Engine[];
  private headers: PlanHeader[] = [];

  constructor(
    readonly connections: Connection[],
    private readonly launch: () => Promise<Connection>,
  ) {
    this.engines = connections.map((connection) => new Engine(connection));
  }

  /** Starts or ends engines until there is one for each modulus of the header. */
  async startFor(header: PlanHeader): Promise<void> {
    this.headers = headersByModulus(header);
    for (const spare of this.connections.splice(this.headers.length)) spare.close();
    const added = await Promise.all(this.headers.slice(this.connections.length).map(() => this.launch()));
    this.engines.splice(this.connections.length, Infinity, ...added.map((connection) => new Engine(connection)));
    this.connections.push(...added);
  }

  /** Adds up what the engines have used. It is asked once. */
  async count(): Promise<Counters> {
    const totals: Record<string, number> = {};
    for (const connection of this.connections) {
      for (const [name, used] of Object.entries((await connection.count?.()) ?? {}))
        totals[name] = (totals[name] ?? 0) + (used ?? 0);
    }
    return totals;
  }

  private async each<Result>(call: (engine: Engine, place: number) => Promise<Result>): Promise<Result[]> {
    const results: Result[] = [];
    for (const [place, engine] of this.engines.entries()) results.push(await call(engine, place));
    return results;
  }

  private get isSplit(): boolean {
    return this.engines.length > 1;
  }

  private get backend(): EncryptedBackend {
    return backendOf(this.headers[0].backend) as EncryptedBackend;
  }

  private residuesAt(place: number, slots: Scalar[]): Scalar[] {
    if (!this.isSplit) return slots;
    return slots.map((slot) => reduce(slot as bigint, ringOf(this.headers[place]).plainModulus));
  }

  /** Takes each engine's slots of one ciphertext. */
  private combined(residues: Scalar[][]): Scalar[] {
    if (!this.isSplit) return residues[0];
    return transposed(residues as bigint[][]).map(combinerFor(this.headers.map((each) => ringOf(each).plainModulus)));
  }

  /** The result cuts an engine's part out of bytes that have the shape. */
  private cutter(shapeIn: (shapes: Shapes) => Shape | undefined): (bytes: Uint8Array, place: number) => Uint8Array {
    if (!this.isSplit) return (bytes) => bytes;
    const sizes = this.headers.map((header) => bytesIn(shapeIn(shapesOf(this.backend, header)) ?? []));
    return (bytes, place) => bytes.subarray(sum(sizes.slice(0, place)), sum(sizes.slice(0, place + 1)));
  }

  private unframed(bytes: Uint8Array): Uint8Array[] {
    const reader = new Reader(bytes);
    return this.isSplit ? this.engines.map(() => reader.bytes()) : [bytes];
  }

  /** The caller checks what the first engine built, and the others are checked here. */
  async open(header: PlanHeader, threads: number): Promise<Built> {
    await this.startFor(header);
    const [first, ...others] = await this.each((engine, place) => engine.open(this.headers[place], threads));
    for (const [place, built] of others.entries()) {
      const family = familyOf(this.backend);
      family.builtParameters(built, family.parametersOf(this.headers[place + 1], {}), {});
    }
    return first;
  }

  async keygen(): Promise<number> {
    return sum(await this.each((engine) => engine.keygen()));
  }

  async encrypt(plaintexts: { value: number; slots: Scalar[] }[]): Promise<number> {
    const sizes = await this.each((engine, place) =>
      engine.encrypt(plaintexts.map(({ value, slots }) => ({ value, slots: this.residuesAt(place, slots) }))),
    );
    return sum(sizes);
  }

  async evaluate(lanes: Lane[]): Promise<number> {
    const lanesAt = (place: number): Lane[] => lanes.map((lane) => lane.others?.[place - 1] ?? lane);
    return sum(await this.each((engine, place) => engine.evaluate(lanesAt(place))));
  }

  async decrypt(references: number[]): Promise<{ bytes: number; slots: Scalar[] }[]> {
    return transposed(await this.each((engine) => engine.decrypt(references))).map((parts) => ({
      bytes: sum(parts.map(({ bytes }) => bytes)),
      slots: this.combined(parts.map(({ slots }) => slots)),
    }));
  }

  async probe(value: number): Promise<number> {
    return Math.min(...(await this.each((engine) => engine.probe(value))));
  }

  async free(values: number[]): Promise<void> {
    await this.each((engine) => engine.free(values));
  }

  async exportKeys(): Promise<Uint8Array> {
    return framed(await this.each((engine) => engine.exportKeys()));
  }

  async importKeys(keys: Uint8Array): Promise<void> {
    await this.each((engine, place) => engine.importKeys(this.unframed(keys)[place]));
  }

  async exportCiphertext(value: number): Promise<Uint8Array> {
    return framed(await this.each((engine) => engine.exportCiphertext(value)));
  }

  async importCiphertext(value: number, ciphertext: Uint8Array): Promise<void> {
    await this.each((engine, place) => engine.importCiphertext(value, this.unframed(ciphertext)[place]));
  }

  async usage(): Promise<{ liveValues: number; peakMemoryBytes: number }> {
    const usages = await this.each((engine) => engine.usage());
    return {
      liveValues: sum(usages.map(({ liveValues }) => liveValues)),
      peakMemoryBytes: sum(usages.map(({ peakMemoryBytes }) => peakMemoryBytes)),
    };
  }

  async newSecret(): Promise<Uint8Array> {
    return joined(await this.each((engine) => engine.newSecret()));
  }

  async readSecret(key: Uint8Array): Promise<void> {
    const cut = this.cutter(({ secretKey }) => secretKey);
    await this.each((engine, place) => engine.readSecret(cut(key, place)));
  }

  async writeEvaluationKeys(): Promise<Uint8Array> {
    return joined(await this.each((engine) => engine.writeEvaluationKeys()));
  }

  async readEvaluationKeys(keys: Uint8Array): Promise<void> {
    const cut = this.cutter(({ evaluationKeys }) => evaluationKeys);
    await this.each((engine, place) => engine.readEvaluationKeys(cut(keys, place)));
  }

  async writePublicKey(): Promise<Uint8Array> {
    return joined(await this.each((engine) => engine.writePublicKey()));
  }

  async readPublicKey(key: Uint8Array): Promise<void> {
    const cut = this.cutter(({ shared }) => shared?.publicKey);
    await this.each((engine, place) => engine.readPublicKey(cut(key, place)));
  }

  async writeInputs(plaintexts: Scalar[][]): Promise<Uint8Array[]> {
    const parts = await this.each((engine, place) =>
      engine.writeInputs(plaintexts.map((slots) => this.residuesAt(place, slots))),
    );
    return transposed(parts).map(joined);
  }

  async readInputs(inputs: Parameters<Engine["readInputs"]>[0]): Promise<void> {
    const [cutOwn, cutShared] = [this.cutter(({ input }) => input), this.cutter(({ shared }) => shared?.input)];
    await this.each((engine, place) =>
      engine.readInputs(
        inputs.map((input) => ({ ...input, bytes: (input.isShared ? cutShared : cutOwn)(input.bytes, place) })),
      ),
    );
  }

  async writeOutputs(references: number[]): Promise<Uint8Array[]> {
    return transposed(await this.each((engine) => engine.writeOutputs(references))).map(joined);
  }

  async decryptOutputs(header: PlanHeader, outputs: Uint8Array[]): Promise<Scalar[][]> {
    this.headers = headersByModulus(header);
    const cut = this.cutter(({ output }) => output);
    const parts = await this.each((engine, place) =>
      engine.decryptOutputs(
        this.headers[place],
        outputs.map((bytes) => cut(bytes, place)),
      ),
    );
    return transposed(parts).map((residues) => this.combined(residues));
  }
}
