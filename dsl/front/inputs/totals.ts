/** A row of totals is told from a record by its label and its arithmetic together, since Total is a company too. */

import { type Data, isCell, numberIn } from "./data.ts";
import { isLabel, placeIn, refuseAt, type Source } from "./source.ts";
import { looksLikeNumber } from "./spelling.ts";
import type { Row } from "./table.ts";
import { quoted } from "./wording.ts";

const SUMS =
  "(sub-?)?total(s|e|es|t)?|totaal|totaux|sum(m?a|me)?|somme|soma|gesamt(summe|ergebnis)?|insgesamt|zwischensumme|razem|celkem|итого|всего|合[计計]|总计|총계|합계|Σ";
const STATISTICS =
  "average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|median|min(imum)?|max(imum)?|count|std\\.? ?(dev)?|standard deviation|variance";
const BARE_TOTAL = new RegExp(`^(grand |overall )?(${SUMS})( g[eé]n[eé]ral)?\\s?[:.]?$`, "iu");
const LOOSE_TOTAL = new RegExp(`(?<!\\p{L})(${SUMS})(?!\\p{L})`, "iu");
const STATISTIC = new RegExp(`^(${STATISTICS})\\s?[:.]?$`, "iu");

/**
 * A `bare` label such as "Total:" is the row's whole name. An `inner` one is the same in a later cell, as in a pivot
 * table's "North, Total". A `loose` one such as "North total" only has the word in it.
 */
interface Label {
  kind: "bare" | "inner" | "loose" | "statistic";
  text: string;
}

/** A row's name is its first cell that is not a number. */
function nameOf({ texts }: Row): string {
  return texts.find((text) => text.trim() !== "" && !looksLikeNumber(text))?.trim() ?? "";
}

function labelOf({ texts }: Row, name: string): Label | undefined {
  if (STATISTIC.test(name)) return { kind: "statistic", text: name };
  if (BARE_TOTAL.test(name)) return { kind: "bare", text: name };
  const worded = texts.filter((text) => text.length < 100 && LOOSE_TOTAL.test(text)).map((text) => text.trim());
  const inner = worded.find((text) => BARE_TOTAL.test(text));
  if (inner) return { kind: "inner", text: inner };
  return worded.length > 0 || /^(all|overall)$/i.test(name) ? { kind: "loose", text: worded[0] ?? name } : undefined;
}

/** A label that most rows share is a category. Max is a person and average a grade, so statistics count only at the end. */
function labelsOf(rows: Row[], names: string[]): (Label | undefined)[] {
  const labels = rows.map((row, i) => labelOf(row, names[i]));
  const counts = new Map<string, number>();
  for (const label of labels) if (label) counts.set(label.text, (counts.get(label.text) ?? 0) + 1);
  const lastRecord = labels.findLastIndex((label) => !label || label.kind === "loose");
  return labels.map((label, i) => {
    const count = counts.get(label?.text ?? "") ?? 0;
    if (lastRecord < 0 || 2 * count > rows.length) return undefined;
    return label?.kind !== "statistic" || (i > lastRecord && count === 1) ? label : undefined;
  });
}

function numberOf(value: Data): number | undefined {
  const number = isCell(value) && value.text !== "" ? Number(value.text) : Number.NaN;
  return Number.isFinite(number) ? number : undefined;
}

/** A spreadsheet saves what it shows, so 2.50 stands for anything within 0.005 of it. */
function roundingOf(value: Data): number {
  const [, decimals, exponent = "0"] = (isCell(value) && /\.(\d+)(?:e([+-]?\d+))?$/i.exec(value.text)) || [];
  return decimals ? 0.5 * 10 ** (Number(exponent) - decimals.length) : 0;
}

/** This keeps each column's sum over some records. */
class Sums {
  private readonly columns: { count: number; sum: number; size: number; rounding: number }[] = [];

  add({ values }: Row): void {
    values.forEach((value, i) => {
      const number = numberOf(value);
      if (number === undefined) return;
      this.columns[i] ??= { count: 0, sum: 0, size: 0, rounding: 0 };
      const column = this.columns[i];
      column.count++;
      column.sum += number;
      column.size += Math.abs(number);
      column.rounding += roundingOf(value);
    });
  }

  /** By column, this says whether a row holds the sum, or the mean, of at least so many records. */
  private matches({ values }: Row, fewest: number, isMean = false): (boolean | undefined)[] {
    return values.map((value, i) => {
      const [number, column] = [numberOf(value), this.columns[i]];
      // Zeros add up by chance too easily.
      if (number === undefined || !column || (column.size === 0 && fewest > 1)) return undefined;
      const { count, sum, size, rounding } = column;
      const share = isMean ? count : 1;
      return count >= fewest && Math.abs(number - sum / share) <= roundingOf(value) + (rounding + 1e-12 * size) / share;
    });
  }

  /** A row of totals can hold a rate or a year too, so one column is enough where there is a label. */
  explainLabelled(row: Row, { kind }: Label): boolean {
    const isSum = kind !== "statistic" && this.matches(row, kind === "loose" ? 2 : 1).includes(true);
    return isSum || (kind !== "loose" && this.matches(row, 2, true).includes(true));
  }

  explainWhole(row: Row, fewest: number): boolean {
    const matches = this.matches(row, fewest);
    return matches.includes(true) && !matches.includes(false);
  }
}

function hasBadCell({ values }: Row, source: Source): boolean {
  return values.some(
    (value) =>
      isCell(value) && value.text !== "" && typeof numberIn(value) === "string" && !isLabel(source, value.text),
  );
}

function warnOf(row: Row, doubt: string, source: Source): void {
  const place = placeIn(source, `row ${row.number}`);
  source.problems.warn(
    undefined,
    `In the inputs, ${place} ${doubt}, and is read as a record. If it is none, remove it.`,
  );
}

/** The last row can be a total with no label. It is left out only where it lacks the name or the id that every record has. */
function endsInUnlabelledTotal(rows: Row[], names: string[], source: Source): boolean {
  const [sums, last] = [new Sums(), rows[rows.length - 1]];
  for (const row of rows.slice(0, -1)) sums.add(row);
  const firstUnnamed = [names.indexOf(""), rows.findIndex(({ texts }) => !texts[0]?.trim())];
  if (sums.explainWhole(last, 2) && firstUnnamed.includes(rows.length - 1)) return true;
  if (sums.explainWhole(last, 3)) warnOf(last, "is the sum of the rows above it", source);
  return false;
}

export function withoutTotals(rows: Row[], source: Source): Row[] {
  const names = rows.map(nameOf);
  const labels = labelsOf(rows, names).map((label) => (label && isLabel(source, label.text) ? undefined : label));
  const [all, lastRecord] = [new Sums(), labels.findLastIndex((label) => !label || label.kind === "loose")];
  if (labels.some(Boolean)) for (const row of rows.filter((_, i) => !labels[i])) all.add(row);
  const isClean = labels.some(Boolean) && !rows.some((row) => hasBadCell(row, source));
  let [group, followsSummary] = [new Sums(), false];
  const kept = rows.filter((row, i) => {
    const label = labels[i];
    const isEmpty = row.values.every((value) => isCell(value) && value.text === "");
    followsSummary =
      label !== undefined &&
      ([group, all].some((sums) => sums.explainLabelled(row, label)) ||
        (label.kind === "bare" && isEmpty) ||
        (followsSummary && i > lastRecord));
    if (followsSummary) {
      source.ledger.leaveOut(source.file, "total", row.number);
      group = new Sums();
      return false;
    }
    const doubt = `is labelled ${quoted(label?.text ?? "")}`;
    // A cell that is no number spoils the sum, and has a better message of its own.
    if (label?.kind === "bare" && i > lastRecord && isClean)
      refuseAt(
        source,
        `row ${row.number}`,
        `${doubt}, and is not the total of the other rows. Remove it, or if it is a record, give it another label.`,
      );
    const isDoubtful = label?.kind === "loose" ? i === rows.length - 1 : label && !/^max$/i.test(label.text);
    if (isDoubtful) warnOf(row, doubt, source);
    group.add(row);
    return true;
  });
  if (rows.length < 3 || kept.length < rows.length || !endsInUnlabelledTotal(rows, names, source)) return kept;
  source.ledger.leaveOut(source.file, "total", rows[rows.length - 1].number);
  return kept.slice(0, -1);
}
