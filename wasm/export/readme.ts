import { type Exportable, LIBRARIES, type NamedInput, parameterFacts, shownNumber } from "#dsl";
import type { Job, Language } from "./project.ts";

const MOST_LISTED_INPUTS = 200;

function inputRow(input: NamedInput, { assumed, unbounded }: Exportable): string {
  const { name, values, bounds, capacity } = input;
  if (unbounded.includes(name)) return `| \`${name}\` | ${values.length} | Not known | See below |`;
  const [least, most] = (bounds ?? capacity).map((end) => shownNumber(end, input));
  const why = assumed.includes(name) ? "Assumed" : bounds ? "Declared" : "All that its type holds";
  return `| \`${name}\` | ${values.length} | ${least} to ${most} | ${why} |`;
}

function inputsSection(exportable: Exportable): string {
  const { inputs, assumed, unbounded, taken, ranges, plan } = exportable;
  const free = inputs.filter(({ isFixed }) => !isFixed);
  const plain = [...taken.keys()].filter((name) => !free.some((input) => input.name === name));
  const reach =
    plan.header.encoding.kind === "real"
      ? "is no larger than it is with the values in inputs.json"
      : `lies from ${ranges.least} to ${ranges.most}`;
  const paragraphs = [
    "inputs.json has the values that the program was exported with. Another file needs the same names, with as many " +
      "values each.\nThe parameters hold for all values in these ranges, and the client refuses any other.",
    [
      "| Input | Values | Range | The range is |\n|---|---|---|---|",
      ...free.slice(0, MOST_LISTED_INPUTS).map((input) => inputRow(input, exportable)),
    ].join("\n"),
    free.length > MOST_LISTED_INPUTS && "client/layout.txt lists the others.",
    assumed.length > 0 &&
      "An assumed range was chosen from the example's values, so it shows roughly how large those are. To choose " +
        "another,\ndeclare it, as in `input EncInt x in [0, 100]`, and export again.",
    unbounded.length > 0 &&
      `**Where the range is not known, nothing checks it.** The results are right only while every value on the way\n${reach}. ` +
        "Declare ranges, as in `input EncInt x in [0, 100]`, and export again.",
    plain.length > 0 &&
      `These inputs are plain, so the export fixed their values: ${plain.map((name) => `\`${name}\``).join(", ")}.`,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

function securitySection({ parameters, backend }: Exportable): string {
  const source =
    backend.family === "levelled"
      ? "by the security tables for ring learning with errors"
      : "as the library publishes it";
  const level = parameters.insecure
    ? "**These parameters are insecure: they fall short of 128 bits.** They were pinned. Do not protect real data with them."
    : `The security level is ${parameters.securityBits} bits, ${source}.`;
  const rows = parameterFacts({ ...parameters, securityBits: undefined, sizedFromValues: false }).map(
    ([label, value]) => `| ${label} | ${value} |`,
  );
  return `${level}

| Parameter | Value |
|---|---|
${rows.join("\n")}

That holds against an evaluator that follows the protocol and never sees a decrypted result. Nothing here proves that it
computed the right function. Do not tell it what its ciphertexts decrypt to, or whether they decrypt: ${backend.scheme === "ckks" ? "with CKKS even a\ncorrect result" : "for chosen\nciphertexts, that"} can give the key away.`;
}

function failureNote({ backend, parameters }: Exportable): string | undefined {
  if (backend.family === "levelled") return undefined;
  return `Noise makes a bootstrap wrong with a probability of at most 2^-${backend.failureBits}, and nothing shows when it has. A whole run of
this circuit is therefore wrong with a probability of at most 2^${parameters.log2FailureProbability}.`;
}

function roundingNote({ plan }: Exportable): string | undefined {
  if (!plan.outputs.some((output) => "words" in output && output.error !== undefined)) return undefined;
  return `The last digits of a decryption are its noise, so the client rounds each real to the last decimal place at which it is
right to within one unit, by the error bounds in client/layout.txt. That is not noise flooding: a value near the middle
between two steps still shows which way its noise went.`;
}

export function readmeOf({ exportable, name, isTabled }: Job, language: Language, circuitPath: string): string {
  const { backend } = exportable;
  const [client, evaluator] = ["client", "evaluator"].map((program) => `${language.programsFolder}/${program}`);
  const form = isTabled
    ? "It is long, so it is a table, which a loop in the same folder follows."
    : "Each group of statements stands under the line of the program that it comes from.";
  return `# ${name}, on ${backend.title}

FHE Playground generated this project from client/program.t2. It uses ${LIBRARIES[backend.library].name} directly, and is yours to change.

| Where | What | Who may see it |
|---|---|---|
| client/, inputs.json | Makes keys, encrypts and decrypts | The data's owner alone |
| evaluator/ | Computes on ciphertexts | Anyone |
| shared/ | Parameters, encodings and files | Anyone |

The computation is ${circuitPath}.
${form}
There, … stands for a number that could be secret.

## Build

You need ${language.needs}.

\`\`\`sh
${language.buildCommands.join("\n")}
\`\`\`

## Run

\`\`\`sh
${client} keygen secret.key evaluation.keys
${client} encrypt secret.key inputs.json inputs.enc
${evaluator} evaluation.keys inputs.enc outputs.enc
${client} decrypt secret.key outputs.enc
\`\`\`

The evaluator can run on another machine: it needs only evaluation.keys and inputs.enc. One set of keys serves any number
of inputs. The last command prints a line for each \`print\` of the program.

## Inputs

${inputsSection(exportable)}

## Security

${[securitySection(exportable), failureNote(exportable), roundingNote(exportable), language.caution].filter(Boolean).join("\n\n")}
`;
}
