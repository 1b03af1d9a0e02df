/** People spell numbers with grouped thousands, decimal commas, currencies and percentages. This undoes all that. */

import { invalid, type Problems } from "../../common/problem.ts";
import type { Cell } from "./data.ts";

export const CURRENCY_CODES = "USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|KRW|SGD|HKD";
const CURRENCY = `[A-Z]{0,2}\\p{Sc}|\\$[A-Z]{2}|${CURRENCY_CODES}|[Kk]r\\.?|zł|Kč|Ft|Fr\\.|Rs\\.?|円|元`;
const DIGITS = "[.,]?\\d[\\d.,]*(?:[eE][+-]?\\d+)?";
const AMOUNT = new RegExp(
  `^([+(-]?)\\s?(${CURRENCY})?\\s*([+(-]?)(${DIGITS}|-)\\s?(\\)?)\\s?(${CURRENCY}|%)?\\s?([)-]?)$`,
  "u",
);
/** Wherever these come before an amount, a comma in it groups thousands. */
const COMMA_GROUPING_CURRENCY = /^(US)?[$£¥₹]$/;
/** Spaces and apostrophes group thousands too. */
const GAP = /(?<=\d)[\s'’](?=\d{3}(?!\d))/g;
/** An East Asian keyboard types these for digits and signs. */
const FULL_WIDTH = /[！-～￥]/g;
const LONGEST_AMOUNT = 100;

interface Amount {
  cell: Cell;
  isNegative: boolean;
  digits: string;
  /** This is a currency, "%" or nothing. */
  unit: string;
  leadsWithUnit: boolean;
}

function amountIn(text: string): Omit<Amount, "cell"> | undefined {
  if (text.length > LONGEST_AMOUNT) return undefined;
  if (/^\d[\d.]*$/.test(text)) return { isNegative: false, digits: text, unit: "", leadsWithUnit: false };
  if (!/[\d０-９−–-]/.test(text)) return undefined;
  // A spreadsheet keeps a number as text by writing '12 or ="12", and a typeset minus is not a hyphen.
  const bare = text
    .replace(/^'|^="(.*)"$/, "$1")
    .replace(/[−–]/, "-")
    .replace(FULL_WIDTH, (wide) => wide.normalize("NFKC"));
  const match = AMOUNT.exec(bare.replace(GAP, ""));
  if (!match) return undefined;
  const [, outer, before = "", inner, digits, closing, after = "", last] = match;
  const signs = outer + inner + closing + last;
  // Accounts write −5 as (5) or 5-, and no money as a dash beside the currency.
  if (!["", "+", "-", "()"].includes(signs) || (before && after)) return undefined;
  if (digits === "-" && (signs !== "" || before + after === "" || after === "%")) return undefined;
  return {
    isNegative: signs === "-" || signs === "()",
    digits: digits === "-" ? "0" : digits,
    unit: before + after,
    leadsWithUnit: before !== "",
  };
}

export function looksLikeNumber(text: string): boolean {
  const bare = text.trim();
  return /^(-?\d+(\.\d+)?|true|false)$/i.test(bare) || amountIn(bare) !== undefined;
}

/** 1,234 and 1.234 can each be a fraction or a thousand. */
function isAmbiguous({ digits }: Amount): boolean {
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits);
}

function decimalMarkIn(amount: Amount): string | undefined {
  if (isAmbiguous(amount)) return undefined;
  const marks = amount.digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  return marks.length > 1 && marks[0] === last ? (last === "," ? "." : ",") : last;
}

function isMoneyInThousands(amount: Amount): boolean {
  return amount.leadsWithUnit && COMMA_GROUPING_CURRENCY.test(amount.unit) && amount.digits.includes(",");
}

/** One file has one decimal mark, so any number that shows it settles the others. */
function decimalMarkOf(amounts: Amount[], hasSemicolons: boolean): string {
  const [point, comma] = [".", ","].map((mark) => amounts.find((amount) => decimalMarkIn(amount) === mark));
  if (point && comma)
    invalid(
      undefined,
      `In the inputs, ${point.cell.origin} has a decimal point and ${comma.cell.origin} a decimal comma. Use one throughout.`,
    );
  if (point || comma) return point ? "." : ",";
  const unclear = amounts.find(
    (amount) => isAmbiguous(amount) && !isMoneyInThousands(amount) && (hasSemicolons || amount.digits.includes(",")),
  );
  if (unclear)
    invalid(
      undefined,
      `In the inputs, ${unclear.cell.origin} is ${unclear.cell.text}, which could be a fraction or thousands. Save it without a thousands separator, or with one more decimal.`,
    );
  return ".";
}

/** An account may give its currency on the first line only, but 5 among percentages could be 5% or 500%. */
function requireOneUnit(column: Amount[]): void {
  const first = column.find(({ unit }) => unit !== "");
  if (!first) return;
  const odd = column.find(({ unit, digits }) =>
    unit === "" ? first.unit === "%" && /[1-9]/.test(digits) : unit !== first.unit,
  );
  if (odd)
    invalid(
      undefined,
      `In the inputs, ${first.cell.origin} is ${first.cell.text} and ${odd.cell.origin} is ${odd.cell.text}. Give the whole column in one unit.`,
    );
}

function plainText({ isNegative, digits, unit }: Amount, mark: string): string | undefined {
  if (!isNegative && unit === "" && mark === "." && !digits.includes(",")) return digits;
  // India groups by two above the thousands, as in 1,00,000.
  const valid =
    mark === ","
      ? /^(\d+|\d{1,3}(\.\d{3})+)?(,\d*)?(e[+-]?\d+)?$/i
      : /^(\d+|\d{1,3}(,\d{3})+|\d{1,2}(,\d\d)+,\d{3})?(\.\d*)?(e[+-]?\d+)?$/i;
  if (!valid.test(digits)) return undefined;
  const text = (isNegative ? "-" : "") + digits.replaceAll(mark === "," ? "." : ",", "").replace(",", ".");
  if (unit !== "%") return text;
  // Moving the exponent keeps 1.1% at 0.011, where dividing by 100 would round twice.
  const [mantissa, exponent = "0"] = text.split(/e/i);
  return `${mantissa}e${Number(exponent) - 2}`;
}

function noteGuess(column: Amount[], mark: string, problems: Problems): void {
  const guessed = column.find(
    (amount) => isAmbiguous(amount) && (amount.digits.includes(".") || isMoneyInThousands(amount)),
  );
  if (!guessed || column.some(decimalMarkIn)) return;
  const { cell, digits } = guessed;
  const [sign, other] = digits.includes(".") ? ["point", ","] : ["comma", "."];
  const reading =
    mark === other
      ? `the ${sign} groups thousands. If it is a decimal ${sign}, add one more decimal`
      : `the ${sign} is a decimal ${sign}. If it groups thousands, save the column without a thousands separator`;
  problems.warn(
    undefined,
    `In the inputs, ${cell.origin} is ${cell.text}, and is read as ${Number(plainText(guessed, mark))}: ${reading}.`,
    "note",
  );
}

/** Rewrites each cell that spells a number with a decimal point and nothing else. Other cells stay as they are. */
export function normaliseNumbers(columns: Cell[][], hasSemicolons: boolean, problems: Problems): void {
  const amounts = columns.map((cells) =>
    cells.flatMap((cell) => {
      const amount = amountIn(cell.text);
      return amount ? Object.assign(amount, { cell }) : [];
    }),
  );
  const mark = decimalMarkOf(amounts.flat(), hasSemicolons);
  for (const column of amounts) {
    requireOneUnit(column);
    noteGuess(column, mark, problems);
    for (const amount of column) amount.cell.text = plainText(amount, mark) ?? amount.cell.text;
  }
}
