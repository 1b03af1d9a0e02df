import { expect, test } from "vitest";
import { namesIn, visibleAt } from "#dsl";
import { fieldsBefore } from "../editor/fields.ts";

const source =
  "struct P { EncInt x, y; }; struct L { P[] ends; }; L make() { return {}; } int main() { L[] all; L one; }";

test.each([
  ["  one.", ["ends"]],
  ["print(all[f(i) + 1].ends[0].", ["x", "y"]],
  ["x = make().", ["ends"]],
  ["all.", undefined],
  ["one.ends.", undefined],
  ["missing.", undefined],
])("after %j the editor offers %j", (line, names) => {
  const visible = visibleAt(namesIn(source), source.length - 1);
  expect(fieldsBefore(line, visible)?.map(({ name }) => name)).toEqual(names);
});
