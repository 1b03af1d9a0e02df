import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "#dsl";
import { cargoOptions, goOptions, goToolchain, rustToolchain, toolOf } from "#engines";
import { spawnSync } from "../../e2e/children.ts";

export function cleartext(source, inputs) {
  const declared = source.replace("EncInt a = {3, 9}", "input EncInt a = {3, 9}");
  return compile({ source: declared, backend: "clear", options: { inputs } }, { runtime: "native" }).compiled.expected;
}

/** What the language's usual linters say of the project. */
export function complaints({ folder, report }) {
  const said = (toolchain, { env }, [program, ...args]) => {
    const done = spawnSync(toolOf(toolchain, program), args, { cwd: folder, env: { ...process.env, ...env } });
    return `${done.stdout}${done.stderr}`;
  };
  if (report.backend.startsWith("lattigo"))
    return ["gofmt -d .", "go vet ./..."]
      .map((line) => said(goToolchain, goOptions("native"), line.split(" ")))
      .join("");
  if (report.backend.startsWith("tfhe"))
    return ["cargo fmt --check", "cargo clippy --quiet"]
      .map((line) => said(rustToolchain, cargoOptions(), line.split(" ")))
      .join("");
  return (
    readFileSync(join(folder, "build", "build.log"), "utf8")
      .match(/.*warning:.*/g)
      ?.join("\n") ?? ""
  );
}
