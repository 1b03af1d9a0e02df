/** Each engine spells out the numbers of its calls and operations, which this holds to those of the runtime. */

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Opcode } from "#dsl";
import { engineSource } from "#engines";
import { Call, SCHEMES, Status } from "../runtime/engine.ts";

const plain = (name) => name.replaceAll("_", "").toLowerCase();
const tableOf = (names) =>
  new Map(Object.entries(names).flatMap(([number, name]) => (/^\d/.test(number) ? [[plain(name), +number]] : [])));
const TABLES = { call: tableOf(Call), opcode: tableOf(Opcode), status: tableOf(Status), scheme: tableOf(SCHEMES) };

function sourcesIn(folder, extension) {
  const names = readdirSync(engineSource(folder)).filter((name) => extension.test(name));
  return names.map((name) => readFileSync(engineSource(folder, name), "utf8")).join("\n");
}

/** A member of a C++ enum or a Go block counts on from the one before, unless it is given a number. */
function counted(members) {
  let next = 0;
  return [...members.matchAll(/(\w+)(?: = (\w+))?/g)].map(([, name, given]) => {
    next = given && given !== "iota" ? +given : next;
    return [name, next++];
  });
}

function expectNumbers(found, count) {
  expect(found.length).toBeGreaterThanOrEqual(count);
  expect(found).toEqual(found.map(([table, name]) => [table, name, TABLES[table].get(plain(name))]));
}

test("in C++", () => {
  const enums = [...sourcesIn("cpp/interpreter", /\.(h|cpp)$/).matchAll(/enum class (\w+) : uint32_t \{(.*?)\}/gs)];
  const found = enums.flatMap(([, table, members]) =>
    counted(members).map(([name, number]) => [plain(table), name.replace("gate_", ""), number]),
  );
  expectNumbers(found, 40);
});

test("in Go", () => {
  const blocks = [...sourcesIn("lattigo/engine", /\.go$/).matchAll(/const \(([^)]*iota[^)]*)\)/g)];
  const found = blocks
    .flatMap(([, members]) => counted(members))
    .map(([name, number]) => [/^[a-z]+/.exec(name)[0].replace(/^op$/, "opcode"), name.replace(/^[a-z]+/, ""), number]);
  expectNumbers(found, 32);
});

test("in Rust", () => {
  const constants = [...sourcesIn("tfhe/engine/src", /\.rs$/).matchAll(/const (\w+): u32 = (\d+);/g)];
  const found = constants.map(([, name, number]) => [
    Object.keys(TABLES).find((table) => TABLES[table].has(plain(name))),
    name,
    +number,
  ]);
  expectNumbers(found, 21);
});
