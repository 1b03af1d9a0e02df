/** This is what the readers of tables and of JSON are given, and what they give back. */

import { invalid, type Problems } from "../../common/problem.ts";
import type { Data } from "./data.ts";
import type { Headings } from "./headings.ts";
import { type Label, labelsMatching } from "./labels.ts";
import type { Ledger } from "./ledger.ts";

export interface Source {
  /** A file has a name only where there is a list of them. */
  file: string | undefined;
  headings: Headings;
  /** By name: the labels of each input that has them. */
  labels: ReadonlyMap<string, readonly Label[]> | undefined;
  ledger: Ledger;
  problems: Problems;
}

export interface Contents {
  /** The keys are the inputs' declared names. */
  given: Map<string, { data: Data; columns: string[] }>;
  /** No input reads the columns or fields with these names. */
  unused: string[];
  kind: "column" | "field";
}

/** A word that is one of an input's labels is a value, whatever else it looks like. With no `name`, any input counts. */
export function isLabel({ labels }: Source, text = "", name?: string): boolean {
  if (!labels?.size) return false;
  const lists = name === undefined ? [...labels.values()] : [labels.get(name)];
  return lists.some((list) => labelsMatching(list, text).length > 0);
}

/** "row 3" becomes "row 3 of pay.csv" where there are several files. */
export function placeIn({ file }: Source, place: string): string {
  return file === undefined ? place : `${place} of ${file}`;
}

export function refuseAt(source: Source, place: string, fault: string): never {
  invalid(undefined, `In the inputs, ${placeIn(source, place)} ${fault}`);
}

/** This is for a fault of a whole file, in a sentence that speaks of "the inputs". */
export function refuseFile({ file }: Source, message: string): never {
  invalid(undefined, file === undefined ? message : `${file}: ${message}`);
}
