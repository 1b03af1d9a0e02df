/** Eight whole programs, against the same algorithms on the same types in fheuint/workloads.rs. */

import { crc32 } from "node:zlib";
import type { Benchmark } from "../benchmark.ts";
import type { Selection } from "../selection.ts";
import { CONTEST_METHOD, type Contest, holdAll, inputOf, largestOf, randomValues, sumOf } from "./contest.ts";
import { startFheUint } from "./peer.ts";

function sorting(items = randomValues(1, 8, 8)): Contest {
  const source = `${inputOf("items", 8, items)}
int main() {
  for (int round = 0; round < items.size; round++) {
    for (int i = round % 2; i + 1 < items.size; i += 2) {
      if (items[i] > items[i + 1]) {
        EncUint<8> larger = items[i];
        items[i] = items[i + 1];
        items[i + 1] = larger;
      }
    }
  }
  print(items);
}`;
  const expected = items.toSorted((a, b) => Number(a - b));
  return { name: "sort", title: "Sorting 8 bytes", source, values: items, expected };
}

function checksum(bytes = randomValues(2, 4, 8)): Contest {
  const source = `${inputOf("bytes", 8, bytes)}
int main() {
  EncUint<32> crc = 0xFFFFFFFF;
  for (int i = 0; i < bytes.size; i++) {
    crc ^= bytes[i];
    for (int bit = 0; bit < 8; bit++) crc = (crc & 1) == 1 ? (crc >> 1) ^ 0xEDB88320 : crc >> 1;
  }
  print(~crc);
}`;
  const expected = [BigInt(crc32(Uint8Array.from(bytes, Number)))];
  return { name: "crc32", title: "CRC-32 of 4 bytes", source, values: bytes, expected };
}

function editsBetween(a: bigint[], b: bigint[]): number {
  if (a.length === 0 || b.length === 0) return a.length + b.length;
  const replaced = editsBetween(a.slice(1), b.slice(1)) + Number(a[0] !== b[0]);
  return Math.min(replaced, editsBetween(a.slice(1), b) + 1, editsBetween(a, b.slice(1)) + 1);
}

function editDistance(a = randomValues(3, 6, 2), b = randomValues(4, 6, 2)): Contest {
  const source = `${inputOf("a", 2, a)}\n${inputOf("b", 2, b)}
int main() {
  EncUint<4>[][] table = new EncUint<4>[a.size + 1][b.size + 1];
  for (int i = 0; i <= a.size; i++) {
    for (int j = 0; j <= b.size; j++) {
      if (i == 0 || j == 0) table[i][j] = i + j;
      else table[i][j] = min(table[i - 1][j - 1] + (a[i - 1] != b[j - 1]), min(table[i - 1][j], table[i][j - 1]) + 1);
    }
  }
  print(table[a.size][b.size]);
}`;
  const [title, expected] = ["Edit distance of 6 letters of 2 bits", [BigInt(editsBetween(a, b))]];
  return { name: "edit-distance", title, source, values: [...a, ...b], expected };
}

function retrieval(values = randomValues(5, 24, 16)): Contest {
  const keys = values.map((_, i) => BigInt((37 * i + 11) % 256));
  const source = `input EncUint<8> wanted = ${keys[17]};\n${inputOf("keys", 8, keys)}\n${inputOf("values", 16, values)}
int main() {
  EncUint<16> found;
  for (int i = 0; i < keys.size; i++) found += keys[i] == wanted ? values[i] : 0;
  print(found);
}`;
  const title = "Retrieval by key from 24 encrypted records";
  return { name: "retrieval", title, source, values: [keys[17], ...keys, ...values], expected: [values[17]] };
}

function hamming(words = randomValues(6, 2, 64)): Contest {
  const source = `${inputOf("words", 64, words)}
int main() {
  EncUint<64> differing = words[0] ^ words[1];
  EncUint<32> count;
  for (int bit = 0; bit < 64; bit++) count += (differing >> bit) & 1;
  print(count);
}`;
  const expected = [sumOf([...(words[0] ^ words[1]).toString(2)].map(BigInt))];
  return { name: "hamming", title: "Hamming distance of 64 bits", source, values: words, expected };
}

function dotProduct(a = randomValues(7, 8, 8), b = randomValues(8, 8, 8)): Contest {
  const source = `${inputOf("a", 8, a)}\n${inputOf("b", 8, b)}
int main() {
  EncUint<16> total;
  for (int i = 0; i < a.size; i++) {
    EncUint<16> x = a[i], y = b[i];
    total += x * y;
  }
  print(total);
}`;
  const expected = [BigInt.asUintN(16, sumOf(a.map((x, i) => x * b[i])))];
  return { name: "dot-product", title: "Dot product of 8 pairs of bytes", source, values: [...a, ...b], expected };
}

function auction(bids = randomValues(9, 12, 16)): Contest {
  const source = `${inputOf("bids", 16, bids)}
int main() {
  EncUint<16> best = bids[0];
  EncUint<4> bidder;
  for (int i = 1; i < bids.size; i++) {
    if (bids[i] > best) {
      best = bids[i];
      bidder = i;
    }
  }
  print(best);
  print(bidder);
}`;
  const best = largestOf(bids);
  const expected = [best, BigInt(bids.indexOf(best))];
  return { name: "auction", title: "The best of 12 bids, and whose", source, values: bids, expected };
}

function filteredSum(ages = randomValues(10, 24, 7), amounts = randomValues(11, 24, 12)): Contest {
  const source = `${inputOf("ages", 8, ages)}\n${inputOf("amounts", 16, amounts)}
int main() {
  EncUint<16> total;
  for (int i = 0; i < ages.size; i++) if (ages[i] >= 30 && ages[i] < 60) total += amounts[i];
  print(total);
}`;
  const expected = [BigInt.asUintN(16, sumOf(amounts.filter((_, i) => ages[i] >= 30n && ages[i] < 60n)))];
  const title = "A sum over 24 rows, where an age is in a range";
  return { name: "filtered-sum", title, source, values: [...ages, ...amounts], expected };
}

async function workloadsAgainstFheUint({ only }: Selection): Promise<boolean> {
  const makers = [sorting, checksum, editDistance, retrieval, hamming, dotProduct, auction, filteredSum];
  return holdAll(
    makers.map((make) => make()),
    await startFheUint(),
    { faster: 3 },
    only,
  );
}

export const FHEUINT_BENCHMARK: Benchmark = {
  name: "fheuint",
  title: "Whole programs against TFHE-rs's integers",
  method: `Eight programs are set against the same written with \`FheUint\` of TFHE-rs 1.8.2, with its default
    parameters, the narrowest types and Rayon. Our edit distance encrypts the edges of its table, which the peer keeps
    public. ${CONTEST_METHOD} The target is 3× faster by geometric mean.`,
  flags: ["only"],
  run: workloadsAgainstFheUint,
};
