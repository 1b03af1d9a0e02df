import { hex } from "../catalogue/numbers.ts";
import { BIT_BACKENDS, binary, INTEGER_BACKENDS, size, type Workload } from "../catalogue/workload.ts";
import source from "./crc8.t2?raw";

type Given = { message: number[] };

export const crc8: Workload<Given> = {
  id: "crc8",
  suite: "t2",
  title: "CRC-8",
  description: "An 8-bit checksum with the polynomial 0x07, bit by bit.",
  class: "bitwise",
  secret: "The message and its checksum",
  public: "The message's length, and the polynomial",
  departures: [],
  variants: [binary(source, { small: size("1 byte", { BYTES: 1 }) }, [...INTEGER_BACKENDS, ...BIT_BACKENDS])],
  reference({ message }) {
    let crc = 0;
    for (const byte of message) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = crc & 0x80 ? (crc << 1) ^ 0x107 : crc << 1;
    }
    return [crc];
  },
  oblivious({ message }) {
    let crc = 0;
    for (const byte of message) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (-(crc >> 7) & 0x107);
    }
    return [crc];
  },
  known: [
    { inputs: { message: "B" }, values: [0xc9] },
    { inputs: { message: "123456789" }, values: [0xf4] },
  ],
  answers: ([crc]) => [["Checksum", hex(crc)]],
};
