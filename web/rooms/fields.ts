/** A participant's row as the fields of a form, and what is typed into them as numbers. */

import { type OpenInterface, readingsOf, reportedNumber, type Scalar, type SecretInput } from "#dsl";

export interface Choice {
  title: string;
  value: string;
}

export interface Field {
  /** It is the input's name and the value's indices, as in `ranks[2]`. */
  key: string;
  title: string;
  input: SecretInput;
  /** With these it is chosen, and not typed. */
  choices: Choice[] | undefined;
  /** One of several values that are each 0 or 1 is a box to tick. */
  isTicked: boolean;
}

/** A range of up to this many whole numbers is a list to choose from. */
const MOST_LISTED = 7;
const YES_OR_NO = [
  { title: "Yes", value: "1" },
  { title: "No", value: "0" },
];

/** Turns `hoursSlept` and `hours_slept` into "Hours slept". */
export function inWords(name: string): string {
  const spaced = name.replace(/(?<=[a-z\d])[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`);
  const words = spaced.replaceAll("_", " ").trim() || name;
  return words[0].toUpperCase() + words.slice(1);
}

function isFlag({ isReal, range: [low, high] }: SecretInput): boolean {
  return !isReal && Number(low) === 0 && Number(high) === 1;
}

function choicesOf(input: SecretInput): Choice[] | undefined {
  const [low, high] = input.range.map(Number);
  if (input.labels) return input.labels.map(({ name, value }) => ({ title: inWords(name), value: `${value}` }));
  if (isFlag(input)) return YES_OR_NO;
  if (input.isReal || high - low >= MOST_LISTED || !Number.isSafeInteger(high)) return undefined;
  return Array.from({ length: high - low + 1 }, (_, i) => ({ title: `${low + i}`, value: `${low + i}` }));
}

function indicesIn([length, ...rest]: number[]): number[][] {
  if (length === undefined) return [[]];
  return Array.from({ length }, (_, i) => indicesIn(rest).map((more) => [i, ...more])).flat();
}

export function rowInputsOf({ senders: [, participant] }: OpenInterface): SecretInput[] {
  return participant.inputs;
}

export function fieldsOf(input: SecretInput): Field[] {
  const choices = choicesOf(input);
  return indicesIn(input.shape).map((indices) => ({
    key: input.name + indices.map((index) => `[${index}]`).join(""),
    title: `${inWords(input.name)} ${indices.map((index) => index + 1).join(", ")}`.trim(),
    input,
    choices,
    isTicked: choices === YES_OR_NO && indices.length > 0,
  }));
}

/** Spaces group the digits, since a comma and a point each mean a fraction somewhere. */
export function shownNumber(number: Scalar | string): string {
  return `${number}`.replace(/^-?\d{5,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, "\u202f"));
}

export function rangeText({ isReal, range: [low, high] }: SecretInput): string {
  return `${isReal ? "number" : "whole number"} from ${shownNumber(low)} to ${shownNumber(high)}`;
}

export type Reading = { value: Scalar } | { fault: string };

export function readField({ input, choices, isTicked }: Field, typed = ""): Reading {
  if (isTicked) return { value: BigInt(typed || 0) };
  if (choices) return typed ? { value: BigInt(typed) } : { fault: "Choose one." };
  const [wanted, [low, high]] = [`Type a ${rangeText(input)}.`, input.range];
  // It could mean 50 or 0.5.
  if (/[%％]/.test(typed)) return { fault: `Leave out the % sign. ${wanted}` };
  const readings = readingsOf(typed).sort((a, b) => Math.abs(Number(b)) - Math.abs(Number(a)));
  if (readings.length === 0) return { fault: typed.trim() ? `That is not a number. ${wanted}` : wanted };
  // Nobody writes the whole number 52 as 52,000.
  const meant = input.isReal ? readings : readings.slice(0, 1);
  if (!input.isReal && !Number.isInteger(Number(meant[0]))) return { fault: `That is a fraction. ${wanted}` };
  const [value, other] = meant.filter((number) => number >= low && number <= high);
  if (value === undefined) return { fault: `${shownNumber(meant[0])} is out of range. ${wanted}` };
  // Money has no third decimal, and nobody pads 52.5 with two zeros.
  const isThousands = /\p{Sc}|00\D*$/u.test(typed);
  return other === undefined || isThousands
    ? { value }
    : { fault: `That could be ${value} or ${other}. Type it as one of those.` };
}

/** Gives the values by input, as `encrypt` takes them, or nothing while a field has a fault. */
export function rowOf(inputs: SecretInput[], typed: ReadonlyMap<string, string>): Record<string, unknown> | undefined {
  const entries: [string, unknown][] = [];
  for (const input of inputs) {
    const readings = fieldsOf(input).map((field) => readField(field, typed.get(field.key)));
    const values = readings.flatMap((reading) => ("value" in reading ? reportedNumber(reading.value) : []));
    if (values.length < readings.length) return undefined;
    const nested = ([length, ...rest]: number[]): unknown =>
      length === undefined ? values.shift() : Array.from({ length }, () => nested(rest));
    entries.push([input.name, nested(input.shape)]);
  }
  return Object.fromEntries(entries);
}
