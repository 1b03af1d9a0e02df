// Between them these use every call that an export can make. Each has inputs other than its own to be run on.

export const SCORES = {
  source: `int main() {
  input EncInt[] x in [-50, 50] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  input int[] weights = {3, -1, 4, 1, -5, 9, 2, 6, -5, 3, 5, 8};
  input EncInt class in [0, 9999] = 4242; // and its twin is 8765
  EncInt total = 7;
  tstart();
  for (int i = 0; i < x.size; i++) total += x[i] * x[i] + weights[i] * x[i];
  tstop();
  print(total - class);
  print(-class * 3 + 7);
  print(42);
  for (int i = 0; i < x.size; i++) print(x[i] * x[i] + i);
}`,
  inputs: { x: [-50, 50, 0, 17, -3, 49, -49, 8, 1, -1, 33, -20], class: 9999 },
};

export const SLOTS = {
  source: `#pragma modulus 65537
int main() {
  input EncInt row = {1, 2, 3, 4, 5};
  input EncInt k = 3;
  EncInt left = row, right = row;
  rotate_left(left, 1);
  rotate_right(right, 2);
  EncInt mixed = (left - right) * k;
  print_batched(-(mixed * mixed * row) + mixed + mixed, 8);
  print(sum_slots(row, 3) * 5 + 1);
  print(k);
  EncInt weights = {9, 8, 7};
  print_batched(weights * row, 4);
  print_batched(weights, 2);
}`,
  inputs: { row: [65536, -7, 300, 0, 41], k: 60000 },
};

export const DEEP = {
  source: `#pragma modulus 65537
int main() {
  input EncInt row = {1, 2, 3, 4};
  for (int i = 0; i < 6; i++) {
    EncInt turned = row;
    rotate_left(turned, 1);
    row = row * turned + 5;
  }
  print_batched(row, 4);
}`,
  inputs: { row: [65536, -7, 300, 41] },
};

export const REALS = {
  source: `int main() {
  input EncDouble row in [-2, 2] = {0.5, 1, 1.5, 2};
  input EncDouble k in [0, 3] = 1.25;
  EncDouble left = row, right = row;
  rotate_left(left, 1);
  rotate_left(right, 2);
  EncDouble mixed = (left - right) * k * 0.3 + 1.5;
  print_batched(-(mixed * mixed * row) + 2 * k, 4);
  print(sum_slots(row, 3));
}`,
  inputs: { row: [-2, 0.001, 1.75, -0.3], k: 3 },
};

export const LAYER = {
  source: `int main() {
  input EncDouble[] x in [-1, 1] = random(16);
  input double[] weights in [-1, 1] = random(16);
  for (int i = 0; i < 16; i++) print(x[i] * x[i] * weights[i] + 0.25 * i);
}`,
  inputs: { x: Array.from({ length: 16 }, (_, i) => Math.sin(i)) },
};

/** The client scales these by powers of two, and the evaluator divides by iterating. */
export const QUOTIENT = {
  source: `int main() {
  input EncDouble dose in [1e-9, 4e-9] = 2e-9, mass in [40000, 120000] = 70000;
  print(dose / mass * 1e14);
  print(sqrt(mass) / 400);
}`,
  inputs: { dose: 1.25e-9, mass: 118000 },
};

export const TYPES = {
  source: `enum Side { left, right, far_right };
int main() {
  input EncUint<2> side in Side = left;
  input EncInt<4> a = 1, b = 2;
  input EncFixed<3, 2> price = 0.5;
  input EncBool flag = false;
  input EncInt<70> wide = 0;
  print(a < b ? a : ~b);
  print(flag || a == b ? -price : price);
  print(wide);
  print(side);
  print((EncUint<6>) flag);
}`,
  inputs: { a: -8, b: 7, price: 2.8, flag: true, wide: `${7n - 2n ** 69n}`, side: "Far right" },
};

/** Long enough to be a table on every backend. */
function longer({ source, inputs }, statement) {
  return { source: source.replace(/\}$/, `  ${statement}\n}`), inputs };
}

export const LONG_SLOTS = longer(
  SLOTS,
  "EncInt a = k, b; for (int i = 0; i < 300; i++) { a += k; b = a - b; } print(b);",
);
export const LONG_REALS = longer(
  REALS,
  "EncDouble a = k, b; for (int i = 0; i < 300; i++) { a += k; b = a - b; } print(b);",
);
export const LONG_TYPES = longer(
  TYPES,
  "for (int i = 1; i < 5; i++) print(~(wide >> i) ^ (EncInt<70>) (b >> 3 & 1)); print((EncUint<16>) wide * (EncUint<16>) a);",
);

/** Its file does not give the accumulator. */
export const WORDS = {
  source: `#pragma word_size 4
int main() {
  EncInt a = {3, 9}, b = 5;
  EncInt sum = 1;
  sum += a + b;
  print_batched(sum ^ 6, 2);
}`,
  inputs: { a: [15, 2], b: 12 },
};

/** These need several plaintext moduli. The first has constants that differ between them, and the second has none. */
export const LARGE = {
  source: `input EncInt[] x in [-1500000, 1500000] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
int main() {
  for (int i = 0; i < x.size; i++) print(x[i] * x[i] * (x[i] - 7 * i) - 123456789012);
}`,
  inputs: { x: [1500000, -1500000, 0, 4980, 5000, -1, 1499999, -987654, 1, 2, 3, 4, 5, 6, 7, 8] },
};
export const LARGE_ALIKE = {
  source: `input EncInt a in [-2000000000, 2000000000] = 1, b in [-2000000000, 2000000000] = 2;
int main() { print(a * b); print(a * a); print(a + b); print(b - b * b); }`,
  inputs: { a: -1999999999, b: 1999999999 },
};
