/** A project in Go. */

import { type Exportable, type Line, ringOf, type Statement } from "#dsl";
import { annotated, callsIn, Literals, realLiteral, tableOf, wrapped } from "../../export/circuit-text.ts";
import {
  type Calls,
  type Constants,
  callStyleOf,
  chosen,
  type Job,
  type Language,
  linesOf,
  templateOf,
} from "../../export/project.ts";
import bootstrapCircuit from "./engine/bootstrap_circuit.go?raw";
import modules from "./engine/go.mod?raw";
import checksums from "./engine/go.sum?raw";
import integerEncoder from "./engine/integer_encoder.go?raw";
import realEncoder from "./engine/real_encoder.go?raw";
import rows from "./engine/rows.go?raw";
import inputs from "./export/client/inputs.go?raw";
import integers from "./export/client/integers.go?raw";
import client from "./export/client/main.go?raw";
import reals from "./export/client/reals.go?raw";
import operations from "./export/evaluator/evaluator.go?raw";
import evaluator from "./export/evaluator/main.go?raw";
import steps from "./export/evaluator/steps.go?raw";
import files from "./export/shared/files.go?raw";
import table from "./export/shared/table.go?raw";

const LATTIGO = "github.com/tuneinsight/lattigo/v6";

/** A row of the table has its integers as int64. */
function asInt(text: string): string {
  return /^-?\d+$/.test(text) ? text : `int(${text})`;
}

const INTEGERS: Calls["changes"] = {
  addInteger: ([x], k) => `Check(evaluator.Add(${x}, ${k.integer(0)}, ${x}))`,
  addSlots: ([x], k) => `Check(evaluator.Add(${x}, BothRows(${k.list(0)}), ${x}))`,
  multiplySlots: ([x], k) => `Check(evaluator.Mul(${x}, BothRows(${k.list(0)}), ${x}))`,
  rescale: ([x], k) => `evaluator.RescaleDownTo(${x}, ${asInt(k.integer(0))})`,
  rotate: ([x], k) => `Check(evaluator.RotateColumns(${x}, ${asInt(k.integer(0))}, ${x}))`,
};

const REALS: Calls["changes"] = {
  addReal: ([x], k) => `Check(evaluator.Add(${x}, ${k.real(0)}, ${x}))`,
  multiplyReal: ([x], k) => `evaluator.MulReal(${x}, ${k.real(0)}, ${k.real(1)})`,
  addSlots: ([x], k) => `evaluator.AddReals(${x}, ${k.list(0)})`,
  multiplySlots: ([x], k) => `evaluator.MulReals(${x}, ${k.list(1)}, ${k.real(0)})`,
  rescale: ([x], k) => `evaluator.RescaleAsPlanned(${x}, ${asInt(k.integer(0))}, ${k.real(1)})`,
  rotate: ([x], k) => `Check(evaluator.Rotate(${x}, ${asInt(k.integer(0))}, ${x}))`,
};

function callsOf({ backend }: Exportable): Calls {
  return {
    makes: {
      input: () => "io.Input()",
      copy: ([x]) => `${x}.CopyNew()`,
      move: ([x]) => x,
      multiply: ([x, y]) => `evaluator.Product(${x}, ${y})`,
      square: ([x]) => `evaluator.Product(${x}, ${x})`,
      rotateDecomposed: ([x], k) => `evaluator.Rotated(${x}, ${asInt(k.integer(0))}, digits)`,
      bootstrap: ([x]) => `evaluator.Bootstrapped(${x})`,
    },
    changes: {
      output: ([x]) => `io.Output(${x})`,
      add: ([x, y]) => `Check(evaluator.Add(${x}, ${y}, ${x}))`,
      subtract: ([x, y]) => `Check(evaluator.Sub(${x}, ${y}, ${x}))`,
      negate: ([x]) => `evaluator.Negate(${x})`,
      relinearize: ([x]) => `Check(evaluator.Relinearize(${x}, ${x}))`,
      multiplyInteger: ([x], k) => `Check(evaluator.Mul(${x}, ${k.integer(0)}, ${x}))`,
      dropPrimes: ([x], k) => `evaluator.DropDownTo(${x}, ${asInt(k.integer(0))})`,
      ...(backend.scheme === "ckks" ? REALS : INTEGERS),
    },
    others: {
      decompose: ([x]) => `digits = evaluator.Decompose(${x})`,
      startTimer: () => "io.StartTimer()",
      stopTimer: (_, k) => `io.StopTimer(${k.integer(0)})`,
    },
  };
}

/** Go refuses an import that is not used. */
function circuitFile({ statements }: Job, tables: string, body: Line[]): Line[] {
  const hoists = statements.some(({ call }) => call === "decompose");
  const mentions = (pattern: RegExp): boolean => pattern.test(tables) || body.some(({ text }) => pattern.test(text));
  const imports = [
    mentions(/\*rlwe\./) && `\t"${LATTIGO}/core/rlwe"\n`,
    hoists && `\t"${LATTIGO}/ring/ringqp"\n`,
    mentions(/\tCheck\(|\[\]Slot\{/) && '\t. "program/shared"\n',
  ].filter(Boolean);
  const opening = `func evaluate(evaluator Evaluator, io *Exchange) {${hoists ? "\n\tvar digits []ringqp.Poly" : ""}`;
  const head = `package main\n\n${imports.length > 0 ? `import (\n${imports.join("")})\n\n` : ""}${tables}${opening}`;
  return [...linesOf(head), ...body, { text: "}" }];
}

function straight(job: Job, calls: Calls): Line[] {
  const literals = new Literals(job, { inline: (items) => `[]Slot{${items}}`, name: (count) => `Slots${count}` });
  const body = annotated(job, "\t//", (statement) => {
    const [result] = statement.results;
    const target = statement.results.length > 0 ? `${result?.variable ?? "_"} ${result?.isNew ? ":=" : "="} ` : "";
    return `\t${target}${templateOf(calls, statement.call)(statement.operands, literals.of(statement))}`;
  });
  const tables = [...literals.tables.values()].map(
    ({ name, items }) => `var ${name} = []Slot{\n${wrapped(items, "\t")}\n}\n\n`,
  );
  return circuitFile(job, tables.join(""), body);
}

function looped(job: Job, calls: Calls): Line[] {
  const constants: Constants = {
    integer: (place) => `step.integers[${place}]`,
    real: (place) => `step.reals[${place}]`,
    list: (place) => (job.exportable.backend.scheme === "ckks" ? `step.reals[${place}:]` : "step.slots"),
  };
  const arm = ({ call, results, operands }: Statement): string => {
    const names = operands.map((_, i) => `value(${results.length + i})`);
    const target = results.length > 0 ? "values[step.variables[0]] = " : "";
    return `\t\tcase "${call}":\n\t\t\t${target}${templateOf(calls, call)(names, constants)}\n`;
  };
  const body = `\tvalues := map[string]*rlwe.Ciphertext{}
\tfor _, step := range steps {
\t\tvalue := func(place int) *rlwe.Ciphertext { return values[step.variables[place]] }
\t\tswitch step.call {
${callsIn(job).map(arm).join("")}\t\t}
\t}`;
  const why = "// The circuit is too long to compile as statements, so this loop follows its table, steps.txt.\n";
  return circuitFile(job, why, linesOf(body));
}

function parametersOf({ exportable, plan }: Job): Line[] {
  const { scheme, slots, keys } = exportable.plan.header;
  const { ringDegree, plainModulus, primes, specialPrimes, levels } = ringOf(exportable.plan.header);
  const [isReal, { scale }] = [scheme === "ckks", levels[0]];
  const from = isReal ? "ckks" : "bgv";
  const constants = isReal
    ? `type Slot = float64\n\nvar Encoder = NewRealEncoder(Parameters, Slots, ${realLiteral(scale)})`
    : `const PlainModulus = ${plainModulus}

// Slot is a residue modulo that.
type Slot = uint64

var Encoder = NewIntegerEncoder(Parameters, Slots, ${scheme === "bfv"})`;
  const last = isReal
    ? `// Each ciphertext carries its own scale. Past 53 bits, this one would have Lattigo encode in multiple precision.
\tLogDefaultScale: ${Math.min(Math.round(Math.log2(scale)), 53)}`
    : "PlaintextModulus: PlainModulus";
  return linesOf(`package shared

// The parameters that the compiler chose. The README says for which inputs they hold.

import "${LATTIGO}/schemes/${from}"

// Plan is the same in every file that belongs to this circuit.
const Plan = "${plan}"

// Slots is how many the program uses. They repeat along the row.
const Slots = ${slots}

${constants}

const Relinearizes = ${keys.relinearization}

var Rotations = []int{${keys.rotations.join(", ")}}

var Parameters = Must(${from}.NewParametersFromLiteral(${from}.ParametersLiteral{
\tLogN: ${Math.log2(ringDegree)},
\tQ: []uint64{
${wrapped(primes, "\t\t")}
\t},${specialPrimes.length > 0 ? `\n\t// For key switching.\n\tP: []uint64{\n${wrapped(specialPrimes, "\t\t")}\n\t},` : ""}

\t${last},
}))`);
}

/** A file of the engine goes into the project's shared package, whose names have capitals. */
function rehoused(source: string): string {
  return source
    .replace("package main", "package shared")
    .replace(/\b(must|check|repeated|newBootstrapCircuit)(?=[([])/g, (name) => name[0].toUpperCase() + name.slice(1));
}

export const LATTIGO_PROJECT: Language = {
  callStyle: (exportable) => callStyleOf(callsOf(exportable)),
  files(job) {
    const { scheme, keys } = job.exportable.plan.header;
    const sources = {
      "evaluator/evaluator.go": operations,
      "evaluator/main.go": evaluator,
      ...(job.isTabled && { "evaluator/steps.go": steps }),
      "client/main.go": client,
      "client/inputs.go": inputs,
      "client/numbers.go": scheme === "ckks" ? reals : integers,
      "shared/encoder.go": rehoused(scheme === "ckks" ? realEncoder : integerEncoder),
      "shared/rows.go": rehoused(rows),
      "shared/files.go": files,
      "shared/table.go": table,
      ...(keys.bootstrapping && { "shared/bootstrap.go": rehoused(bootstrapCircuit) }),
      "go.mod": modules.replace(/^module .*\n\ngo .*/, "module program\n\ngo 1.24.0"),
      "go.sum": checksums,
    };
    return {
      ...(job.isTabled && { "evaluator/steps.txt": tableOf(job) }),
      "evaluator/circuit.go": (job.isTabled ? looped : straight)(job, callsOf(job.exportable)),
      "shared/parameters.go": parametersOf(job),
      ...Object.fromEntries(Object.entries(sources).map(([path, text]) => [path, chosen(text, job)])),
    };
  },
  needs: "Go 1.24 or later, which fetches [Lattigo](https://github.com/tuneinsight/lattigo)",
  buildCommands: ["go build -o build/ ./client ./evaluator"],
  programsFolder: "build",
};
