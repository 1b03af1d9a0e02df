/**
 * OpenFHE fills its tables for a transform at their first use, and reads them without a lock. Two threads that meet
 * there crash only now and then, so this looks at the tables themselves, at the moment when the threads would start.
 */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildProject } from "#engines";
import { spawnSync } from "../../e2e/children.ts";
import { commandLine } from "./command-line.ts";

const { cli, cwd } = commandLine();

// The keys are three empty lists, because real ones for FHEW take over a gigabyte.
const PROBE = `#include <sstream>
#include "evaluator/evaluator.h"
int main() {
  std::stringstream keys;
  write_block(keys, std::string(12, 0));
  const Setup setup(0);
  const Evaluator evaluator(setup, keys);
  using Transform = intnat::ChineseRemainderTransformFTTNat<NativeVector>;
  std::cout << Transform::m_rootOfUnityPreconReverseTableByModulus[setup.samples->GetQ()].GetLength();
}
`;

test.each(["openfhe-cggi", "openfhe-fhew"])("an export to %s fills its tables before any thread", async (backend) => {
  writeFileSync(join(cwd, "sum.t2"), "int main() { input EncUint<2> a = 1, b = 2; print(a + b); }");
  const [report] = cli(`export sum.t2 --backend ${backend} --out ${backend} --json`).reports();
  const project = join(cwd, backend);
  writeFileSync(join(project, "evaluator", "main.cpp"), PROBE);
  await buildProject("openfhe", project, join(project, "build"), () => {}, ["evaluator"]);
  expect(spawnSync(join(project, "build", "evaluator"), []).stdout).toBe(`${report.parameters.ringDegree}`);
});
