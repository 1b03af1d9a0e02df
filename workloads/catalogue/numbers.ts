/** The arithmetic and the wording that reference programs share. */

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function dot(a: number[], b: number[]): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function times<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

export type Choose = (condition: boolean, yes: number, no: number) => number;

export const byBranch: Choose = (condition, yes, no) => (condition ? yes : no);

/** VIP-Bench's conditional move. */
export const byArithmetic: Choose = (condition, yes, no) => Number(condition) * yes + Number(!condition) * no;

const SHOWN = 12;

export function listed(values: number[], digits = 6): string {
  const shown = values.slice(0, SHOWN).map((value) => Number(value.toPrecision(digits)));
  return shown.join(", ") + (values.length > SHOWN ? ", …" : "");
}

export function hex(value: number): string {
  return `0x${value.toString(16).toUpperCase()}`;
}
