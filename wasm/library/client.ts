import {
  familyOf,
  type Interface,
  jsonIn,
  type Layout,
  type OpenInterface,
  type Options,
  openInterface,
  readMessage,
  reportedNumber,
  secretInputs,
  withoutNoise,
  writeMessage,
} from "#dsl";
import { ClientSide, lastUse, MOST_ENCRYPTIONS, Pacer } from "#runtime";
import { type Control, type HostFor, Party, type Placement } from "./party.ts";

export interface ClientOptions extends Placement {
  /** Without this, an interface whose parameters fall short of 128 bits is refused. */
  allowInsecure?: boolean | undefined;
}

export interface Printed {
  line: number;
  /** Integers past 2^53 are decimal strings, and a real on CKKS is rounded to the digits that are right. */
  values: (number | string)[];
}

/** `known` has the public prints' values, which come with a reply. */
function layoutIn({ header, ciphertexts, prints }: OpenInterface, known: (number | string)[] = []): Layout {
  const left = known.map((value) => (typeof value === "string" ? BigInt(value) : value)).reverse();
  return {
    header,
    ciphertexts,
    prints: prints.map(({ words, ...print }) =>
      words ? { ...print, words } : { ...print, known: left.pop() as number },
    ),
  };
}

/** A client holds the secret key, in an engine of its own, and knows only the program's interface. */
export class Client {
  /** Two clients of a program that needs no evaluation keys would have equal ones, so the keys get a random name. */
  private readonly belonging: { interface: string; keys: string };

  private constructor(
    private readonly opened: OpenInterface,
    private readonly party: Party,
  ) {
    this.belonging = { interface: opened.hash, keys: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36) };
  }

  static async create(hostFor: HostFor, itsInterface: Interface, options: ClientOptions): Promise<Client> {
    const opened = openInterface(itsInterface);
    const [{ backend, header }, { signal, onProgress }] = [opened, options];
    const family = familyOf(backend);
    // Whoever compiled the program may be the evaluator, so the client does not take its word for the security.
    const planned = family.parametersOf(header, {});
    if (planned.insecure && !options.allowInsecure)
      throw new Error("This interface's parameters fall short of 128-bit security. Pass `allowInsecure` to try them.");
    const host = hostFor(backend.id, options);
    const party = new Party("client", backend, host, options);
    await party.inTurn(signal, async () => {
      await party.pool.startClient();
      onProgress?.({ type: "phase", phase: "keygen" });
      const { built } = await party.pool.makeKeys(header, host.runtime === "native" ? host.cores : 1, host.now);
      family.builtParameters(built, planned, {});
    });
    return new Client(opened, party);
  }

  /** An evaluator needs these once, for any number of requests. They cannot decrypt. */
  evaluationKeys({ signal }: Control = {}): Promise<Uint8Array> {
    const { party, belonging } = this;
    return party.inTurn(signal, async () => writeMessage("keys", belonging, [await party.pool.client.exportKeys()]));
  }

  /** `inputs` has a value for each encrypted `input` by name, or is the text of a JSON or CSV file. */
  async encrypt(
    inputs: Options["inputs"],
    { signal, onProgress, columns }: Control & Pick<Options, "columns"> = {},
  ): Promise<Uint8Array> {
    const { party, opened } = this;
    party.requireOpen();
    const [values, side] = [secretInputs(opened, { inputs, columns }), new ClientSide(layoutIn(opened), party.pool)];
    const [total, parts, pacer] = [opened.ciphertexts.length, [] as Uint8Array[], new Pacer()];
    return party.inTurn(signal, async () => {
      onProgress?.({ type: "phase", phase: "encrypt" });
      while (parts.length < total) {
        const length = Math.min(Math.ceil(pacer.allowance), MOST_ENCRYPTIONS, total - parts.length);
        const [numbers, start] = [Array.from({ length }, (_, i) => i), performance.now()];
        await side.encrypt(values, parts.length, numbers);
        for (const number of numbers) parts.push(await party.pool.exportCiphertext(lastUse(number)));
        pacer.record(length, performance.now() - start);
        onProgress?.({ type: "progress", done: parts.length, total });
      }
      return writeMessage("request", this.belonging, parts);
    });
  }

  async decrypt(reply: Uint8Array, { signal, onProgress }: Control = {}): Promise<Printed[]> {
    const { party, opened } = this;
    party.requireOpen();
    const [known, ...parts] = readMessage("reply", reply, this.belonging).parts;
    const side = new ClientSide(layoutIn(opened, jsonIn(known) as (number | string)[]), party.pool);
    if (parts.length !== side.replySize)
      throw new Error(`This reply has ${parts.length} ciphertexts, where the program gives ${side.replySize}.`);
    return party.inTurn(signal, async () => {
      for (const [place, part] of parts.entries()) {
        await party.pool.importCiphertext(0, part);
        await side.decrypt([lastUse(0)]);
        onProgress?.({ type: "progress", done: place + 1, total: parts.length });
      }
      return opened.prints.map((print) => ({
        line: print.line,
        values: withoutNoise(side.print(), print).map(reportedNumber),
      }));
    });
  }

  /** Ends the engine, and with it the secret key. */
  async close(): Promise<void> {
    this.party.close();
  }
}
