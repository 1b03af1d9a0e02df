import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "#engines";
import { commandLine } from "./command-line.ts";

const { cli } = commandLine();
const read = (path) => readFileSync(join(packageRoot, path), "utf8");
const pages = readdirSync(join(packageRoot, "docs"), { recursive: true })
  .filter((name) => name.endsWith(".md") && !name.startsWith("results"))
  .map((name) => `docs/${name}`);

test("the README lists every page, and the manual has every command and flag", () => {
  expect(pages.filter((page) => !read("README.md").includes(`](${page}) |`))).toEqual([]);
  const commands = cli("--help")
    .stdout.split("Commands:")[1]
    .match(/(?<=^ {2})(?!help)\w+/gm);
  const flags = commands.flatMap((name) => cli(`${name} --help`).stdout.match(/(?<=^ {2})--[\w-]+/gm) ?? []);
  const manual = pages.map(read).join("\n");
  expect(commands.filter((name) => !read("docs/commands.md").includes(`| \`${name}`))).toEqual([]);
  expect(flags.filter((flag) => !manual.includes(flag))).toEqual([]);
});

// TFHE-rs cannot say its own version, so its engine has it written in. The conformance tests set that beside the manual.
test("the manual has the version of TFHE-rs that is locked", () => {
  const [, version] = /name = "tfhe"\nversion = "(.*)"/.exec(read("wasm/engines/tfhe/engine/Cargo.lock"));
  expect(read("docs/security.md")).toContain(`| TFHE-rs | ${version} |`);
});
