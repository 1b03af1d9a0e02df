import { z } from "zod";
import { FINISHES } from "../circuit/finishes.ts";
import { NATIVE_LIMITS } from "../common/limits.ts";
import { largestMagnitude } from "../common/meaning.ts";
import { invalid, Refusal } from "../common/problem.ts";
import { exceedsBytes } from "../common/units.ts";
import { compile } from "../compile/compile.ts";
import { judgeRecords } from "../compile/records.ts";
import { inputsTooLarge } from "../front/inputs/read.ts";
import type { Agreement, ModelSummary } from "../schemas/report.ts";
import { explain, type InputFile, WEIGHTS_FILE } from "../schemas/request.ts";
import { misplacedColumn } from "./column-order.ts";
import { chosenColumnsOf, type Feature } from "./columns.ts";
import type { ExternalFiles } from "./constants.ts";
import { evaluate } from "./evaluate.ts";
import { type Layer, layersUpTo } from "./layers.ts";
import { type Network, networkOf } from "./network.ts";
import { type Presentation, presentationOf } from "./presentation.ts";
import { quantise } from "./quantise.ts";
import { rangesOf } from "./ranges.ts";
import { byInput, type Given, givenFor, readSample, rowsOf } from "./records.ts";
import { writeProgram } from "./writing/program.ts";

const MARGIN_ERROR = "The margin is a number from 0 to 100.";
const BITS_ERROR = "The bits are a whole number from 2 to 32.";
const settingsSchema = z.object({
  margin: z.number({ error: MARGIN_ERROR }).min(0, MARGIN_ERROR).max(100, MARGIN_ERROR).default(1),
  bits: z.int({ error: BITS_ERROR }).min(2, BITS_ERROR).max(32, BITS_ERROR).optional(),
});

export interface ImportOptions {
  /** This is the text of a table or of JSON, with records like those that the model will meet. */
  sample: string;
  /** The program and the reports call the model by this. */
  name?: string | undefined;
  /** A model may keep its weights in other files of its folder. */
  files?: ExternalFiles | undefined;
  /** Each range gets this many times the sample's width at each end. It is 1 by default. */
  margin?: number | undefined;
  /** Trees read each feature as this many bits of its range. By default it is as many as the sample needs. */
  bits?: number | undefined;
}

/** Each product of a record is some three nodes, and a circuit has at most ten million. */
const MOST_PRODUCTS = 3_000_000;
/** The ranges come from as many rows as take this many products, and the sample's agreement from far fewer. */
const PRODUCTS_FOR = { ranges: 1e9, agreement: 5e6 };

function productsOf(layer: Layer): number {
  if (layer.kind === "dense") return layer.size * layer.weights[0].length;
  if (layer.kind === "convolve") return layer.size * layer.kernels[0].flat(2).length;
  if (layer.kind === "pool") return layer.size * layer.window.kernel[0] * layer.window.kernel[1];
  return layer.kind === "forest" ? layer.size * layer.nodes.length : layer.size;
}

/** Takes at most so many rows, from all along the table, since it may be sorted by its classes. */
function spreadOut(rows: number[][], most: number): number[][] {
  const step = Math.max(1, Math.ceil(rows.length / most));
  return rows.filter((_, index) => index % step === 0);
}

function sampleOf(text: string, network: Network, layers: Layer[]): ReturnType<typeof readSample> {
  try {
    if (exceedsBytes(text, NATIVE_LIMITS.inputsBytes)) invalid(undefined, inputsTooLarge(NATIVE_LIMITS));
    const sample = readSample(text, network);
    const fault = misplacedColumn(layers, sample.headings, sample.rows);
    return fault ? invalid(undefined, fault) : sample;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return invalid(undefined, `The sample cannot be used. ${error.message}`);
  }
}

/** This is a model as a program and its weights. It keeps the original too, to set the program's results beside. */
export class ImportedModel {
  readonly source: string;
  /** This is the text of the file of weights, which is among the program's inputs. */
  readonly weights: string;
  /** This backend suits it, unless another is asked for. */
  readonly backend: string;
  readonly summary: ModelSummary;
  /** These inputs need their columns chosen, since their names are too unlike the headings. */
  readonly columns: Record<string, string>;
  /** By secret: the headings that it has in the sample. */
  readonly headings: Record<string, string[]>;
  private readonly features: Feature[];
  private readonly weightNames: string[];
  private readonly rows: number[][];
  private readonly layers: Layer[];
  private readonly presentation: Presentation;
  private readonly isSingle: boolean;
  private readonly products: number;

  /** Throws a `Refusal` that names the cause, if the model or its sample cannot be used. */
  constructor(bytes: Uint8Array, { sample, name = "model.onnx", files = () => undefined, ...given }: ImportOptions) {
    const { data: settings, error } = settingsSchema.safeParse(given);
    if (error) invalid(undefined, explain(error).join(" "));
    const network = networkOf(bytes, files);
    [this.presentation, this.isSingle] = [presentationOf(network.output), network.isSingle];
    const [{ scores, finish }, { margin }] = [this.presentation, settings];
    this.layers = layersUpTo(scores);
    this.products = this.layers.reduce((sum, layer) => sum + productsOf(layer), 0);
    if (this.products > MOST_PRODUCTS)
      invalid(
        undefined,
        `This model goes past the limit of ${MOST_PRODUCTS.toLocaleString("en-US")} products for a record. Use a smaller one.`,
      );
    const { features, headings, rows: all } = sampleOf(sample, network, this.layers);
    const rows = spreadOut(all, PRODUCTS_FOR.ranges / this.products);
    const ranges = rangesOf(this.layers, features, rows, margin);
    const quantised = this.layers.some(({ kind }) => kind === "forest")
      ? quantise(this.layers, ranges, rows, settings.bits)
      : undefined;
    const { source, weights } = writeProgram({
      name,
      features,
      sampleRows: rows.length,
      margin,
      ranges,
      scores: quantised?.scores ?? scores,
      finish,
      quantised,
    });
    [this.source, this.weights, this.weightNames] = [source, weights.json(), weights.all];
    [this.features, this.rows, this.backend] = [features, rows, quantised ? "tfhe-shortint" : "lattigo-ckks"];
    this.columns = chosenColumnsOf(features);
    this.headings = Object.fromEntries(
      features.map(({ name: input, length }, i) => [input, length ? headings : [headings[i]]]),
    );
    this.summary = { name, ...(quantised && { bits: quantised.bits }), ...(finish && { finish }) };
  }

  /** Gives the options under which the program reads its weights and these files of records. */
  optionsFor(records: string | InputFile[] = []): { inputs: InputFile[]; columns?: Record<string, string> } {
    const files = typeof records === "string" ? [{ name: "records", text: records }] : records;
    const given =
      files.length === 1
        ? [givenFor(this.features, files[0].text)]
        : files.map(({ text }) => ({ text, columns: this.columns }));
    const inputs = [
      { name: WEIGHTS_FILE, text: this.weights },
      ...given.map(({ text }, i) => ({ name: files[i].name, text })),
    ];
    return Object.keys(given[0]?.columns ?? {}).length > 0 ? { inputs, columns: given[0].columns } : { inputs };
  }

  /** Gives these records by the names of the program's secrets. */
  secretsOf(records: string): Record<string, unknown> {
    const { text, columns } = givenFor(this.features, records);
    return byInput(this.features, rowsOf(this.features, { inputs: text, columns }));
  }

  /** Gives the text of the sample's first records. */
  sampleRecords(count = 1): string {
    return JSON.stringify(this.rows.slice(0, count));
  }

  private agreementOn(rows: number[][], found: number[][]): Agreement {
    const { scores, finish } = this.presentation;
    const originals = rows.map((row) => {
      const own = evaluate(this.layers, this.isSingle ? row.map(Math.fround) : row).get(scores) as number[];
      return finish ? FINISHES[finish](own) : own;
    });
    const errors = originals.map((own, record) => largestMagnitude(own.map((value, i) => value - found[record][i])));
    const decisionOf = (values: number[]): number =>
      values.length > 1 ? FINISHES.argmax(values)[0] : finish === "argmax" ? values[0] : Number(values[0] > 0.5);
    const changedDecisions = originals.filter((own, record) => decisionOf(own) !== decisionOf(found[record])).length;
    const decides = finish !== undefined || (scores.size > 1 && !scores.operators?.[0]?.endsWith("Regressor"));
    const largestError = Math.min(largestMagnitude(errors), Number.MAX_VALUE) || 0;
    return { records: rows.length, largestError, ...(decides && { changedDecisions }) };
  }

  /** Sets the outputs of a run with these options beside the original model's. It gives nothing unless each record has one. */
  agreementOf(outputs: { values: (number | string)[] }[], options: Given): Agreement | undefined {
    if (outputs.length === 0 || !Array.isArray(options.inputs)) return undefined;
    const inputs = options.inputs.filter(({ text }) => text !== this.weights);
    const rows = inputs.length > 0 ? rowsOf(this.features, { ...options, inputs }, this.weightNames) : [];
    return rows.length === outputs.length
      ? this.agreementOn(
          rows,
          outputs.map(({ values }) => values.map(Number)),
        )
      : undefined;
  }

  /** Runs the program in cleartext on rows of the sample. That shows what rounding did, and not what encryption will. */
  agreementOnSample(): Agreement {
    const rows = spreadOut(this.rows, Math.min(1000, PRODUCTS_FOR.agreement / this.products));
    const request = { source: this.source, backend: "clear", options: this.optionsFor(JSON.stringify(rows)) };
    const { summary, compiled } = compile(request, { runtime: "native" });
    const { records, diagnostics } = compiled ? judgeRecords(compiled) : { records: [], ...summary };
    const fault = diagnostics.find(({ severity }) => severity === "error");
    if (fault) invalid(undefined, `The model's program cannot run. ${fault.message}`);
    const { finish } = this.presentation;
    const scores = records.map(({ expected }) => expected.flat().map(Number));
    return this.agreementOn(rows, finish ? scores.map(FINISHES[finish]) : scores);
  }
}
