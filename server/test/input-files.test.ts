import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine } from "./command-line.ts";

const { cli, cwd } = commandLine();
const files = {
  "wage.t2": "input EncInt[] hours = {1}; input int rate = 1; int main() { print((hours[0] + hours[1]) * rate); }",
  "week.txt": Buffer.from("\uFEFFName\tWorked\r\nZoë\t30\r\nAl\t8\r\nTotal\t38\r\n", "utf16le"),
  "rate.json": '{"rate": 3000000000}',
};
for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
const FLAGS = "wage.t2 --backend clear --inputs week.txt --inputs rate.json --column hours=Worked";

test.each(["run", "compile"])("%s merges files, takes a chosen column, and says what it read", (command) => {
  const { stdout, status } = cli(`${command} ${FLAGS}`);
  expect(status).toBe(0);
  expect(stdout).toContain('read       hours: 2 values from "Worked" in week.txt, least 8, greatest 30');
  expect(stdout).toContain("Left out, row 4 of week.txt: a total");
});

test("the report holds the files and the choice, so that it can be run again", () => {
  const [{ outputs, read, request }] = cli(`run ${FLAGS} --json`).reports();
  expect(outputs[0].values).toEqual([114_000_000_000]);
  expect(read.inputs[1]).toEqual({
    name: "rate",
    from: "file",
    file: "rate.json",
    columns: ["rate"],
    count: 1,
    least: 3_000_000_000,
    greatest: 3_000_000_000,
  });
  expect(request.options).toMatchObject({
    columns: { hours: "Worked" },
    inputs: [{ name: "week.txt" }, { name: "rate.json" }],
  });
});

test("a name that two files give is refused", () => {
  const { stderr, status } = cli(`run ${FLAGS} --inputs rate.json`);
  expect([status, stderr]).toEqual([2, expect.stringContaining("give `rate` twice")]);
});
