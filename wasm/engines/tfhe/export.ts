/** A project in Rust with Cargo. */

import type { BitBackend, Line, Statement } from "#dsl";
import { annotated, tableOf } from "../../export/circuit-text.ts";
import { chosen, type Job, type Language, linesOf } from "../../export/project.ts";
import manifest from "./engine/Cargo.toml?raw";
import formatting from "./engine/rustfmt.toml?raw";
import client from "./export/client.rs?raw";
import evaluator from "./export/evaluator.rs?raw";
import inputFile from "./export/input_file.rs?raw";
import lookups from "./export/lookups.rs?raw";
import numbers from "./export/numbers.rs?raw";
import shared from "./export/shared.rs?raw";
import steps from "./export/steps.rs?raw";

function statementText({ call, results, operands, constants }: Statement): string {
  const names = results.map((result) => result?.variable ?? "_").join(", ");
  const borrowed = operands.map((name) => `&${name}`);
  if (call === "input") return `let ${names} = io.input()`;
  if (call === "output") return `io.output(${borrowed})`;
  if (call === "startTimer") return "io.start_timer()";
  if (call === "stopTimer") return `io.stop_timer(${constants})`;
  if (call !== "combine" && call !== "lookup") return `let ${names} = key.${call}(${borrowed.join(", ")})`;
  const sum = `combine(${constants[0]}, &[${borrowed.map((name, i) => `(${constants[1 + i]}, ${name})`).join(", ")}])`;
  if (call === "combine") return `let ${names} = ${sum}`;
  const entries = constants.slice(2 + operands.length);
  const size = entries.length / results.length;
  const tables = results.map((_, i) => `&[${entries.slice(i * size, (i + 1) * size).join(", ")}]`);
  return `let [${names}] = look_up(key, ${sum}, [${tables.join(", ")}])`;
}

function straight(job: Job): Line[] {
  const gates = job.exportable.backend.scheme !== "shortint";
  const head = `// The names are the program's, and a small circuit may not need all that is here.
#![allow(non_snake_case, unused_imports, unused_variables, clippy::disallowed_names)]

use crate::Exchange;
${gates ? "" : "use crate::lookups::{combine, look_up};\n"}use shared::parameters::ServerKey;
${gates ? "use tfhe::boolean::server_key::BinaryBooleanGates;\n" : ""}
#[rustfmt::skip]
pub fn evaluate(key: &ServerKey, io: &mut Exchange) {`;
  return [
    ...linesOf(head),
    ...annotated(job, "    //", (statement) => `    ${statementText(statement)};`),
    { text: "}" },
  ];
}

function parametersOf({ exportable, plan }: Job): Line[] {
  const { scheme, parameterSet } = exportable.backend as BitBackend;
  const types =
    scheme !== "shortint"
      ? "pub use tfhe::boolean::prelude::{Ciphertext, ClientKey, ServerKey};\npub use tfhe::boolean::server_key::CompressedServerKey;"
      : "pub use tfhe::shortint::{Ciphertext, ClientKey, CompressedServerKey, ServerKey};";
  return linesOf(`//! The parameter set that the circuit was compiled for.

pub use tfhe::${scheme !== "shortint" ? "boolean" : "shortint"}::parameters::${parameterSet} as PARAMETERS;
${types}

/// The same in every file that belongs to this circuit.
pub const PLAN: &str = "${plan}";`);
}

/** The versions are the engine's. */
function manifestOf({ name }: Job): Line[] {
  const [bincode, tfhe] = [/^bincode = .*/m, /^tfhe = .*/m].map((line) => line.exec(manifest)?.[0]);
  return linesOf(`[package]
name = "${name}"
version = "0.1.0"
edition = "2024"
publish = false

[workspace]

[lib]
name = "shared"
path = "shared/lib.rs"

[[bin]]
name = "client"
path = "client/main.rs"

[[bin]]
name = "evaluator"
path = "evaluator/main.rs"

[dependencies]
${tfhe}
# TFHE-rs depends on this itself, and its manual saves keys and ciphertexts with it.
${bincode}
# The feature keeps each number as it was written.
serde_json = { version = "1", features = ["arbitrary_precision"] }

[profile.release]
lto = "fat"
strip = "debuginfo"`);
}

export const TFHE_PROJECT: Language = {
  callStyle: () => ({ worksInPlace: () => false, hoists: false }),
  files: (job) => ({
    ...(job.isTabled && { "evaluator/steps.txt": tableOf(job) }),
    "evaluator/circuit.rs": job.isTabled ? chosen(steps, job) : straight(job),
    "shared/parameters.rs": parametersOf(job),
    ...(job.exportable.backend.scheme === "shortint" && { "evaluator/lookups.rs": chosen(lookups, job) }),
    "evaluator/main.rs": chosen(evaluator, job),
    "client/main.rs": chosen(client, job),
    "client/input_file.rs": linesOf(inputFile),
    "client/numbers.rs": linesOf(numbers),
    "shared/lib.rs": linesOf(shared),
    "Cargo.toml": manifestOf(job),
    "rustfmt.toml": linesOf(formatting),
    ".cargo/config.toml": linesOf(
      '# For this processor. Remove it if the programs will run on another.\n[build]\nrustflags = ["-C", "target-cpu=native"]',
    ),
  }),
  needs:
    "Rust 1.96 or later, and Cargo fetches [TFHE-rs](https://github.com/zama-ai/tfhe-rs). The first build compiles " +
    "the library too. Commercial use of TFHE-rs needs a patent licence from Zama",
  buildCommands: ["cargo build --release"],
  programsFolder: "target/release",
};
