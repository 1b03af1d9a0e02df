import { hex } from "../catalogue/numbers.ts";
import { BIT_BACKENDS, binary, INTEGER_BACKENDS, size, type Workload } from "../catalogue/workload.ts";
import source from "./crc32.t2?raw";

type Given = { message: number[] };

const POLYNOMIAL = 0xedb88320;

function checksum(message: number[], step: (crc: number) => number): number[] {
  let crc = -1;
  for (const byte of message) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = step(crc);
  }
  return [~crc >>> 0];
}

export const crc32: Workload<Given> = {
  id: "crc32",
  suite: "t2",
  title: "CRC-32",
  description: "The 32-bit checksum of ZIP and Ethernet, bit by bit.",
  class: "bitwise",
  secret: "The message and its checksum",
  public: "The message's length, and the polynomial",
  departures: [],
  variants: [
    binary(source, { small: size("1 byte", { BYTES: 1 }), server: size("4 bytes", { BYTES: 4 }) }, [
      ...INTEGER_BACKENDS,
      ...BIT_BACKENDS,
    ]),
  ],
  reference: ({ message }) => checksum(message, (crc) => (crc & 1 ? (crc >>> 1) ^ POLYNOMIAL : crc >>> 1)),
  oblivious: ({ message }) => checksum(message, (crc) => (crc >>> 1) ^ (-(crc & 1) & POLYNOMIAL)),
  known: [
    { inputs: { message: "B" }, values: [0x4ad0cf31] },
    { inputs: { message: "Beef" }, values: [0xe21e1dee] },
    { inputs: { message: "123456789" }, values: [0xcbf43926] },
  ],
  answers: ([crc]) => [["Checksum", hex(crc)]],
};
