import { expect, test } from "vitest";
import { bytesIn, inputOperations, shapesOf, wiresOf } from "#dsl";
import { expectRightAnswers, INTEGER_BACKENDS, REAL_BACKENDS } from "./private.ts";
import { compiled } from "./programs.ts";

function scoring(backend, features, scores) {
  const [plain, secret, weight] = backend.endsWith("ckks") ? ["double", "EncDouble", 1] : ["int", "EncInt", 99];
  return `input ${plain}[][] w in [-${weight}, ${weight}] = random(${scores}, ${features});
    input ${secret}[] x in [-4, 4] = random(${features});
    int main() {
      for (int k = 0; k < w.size; k++) { ${secret} s; for (int i = 0; i < x.size; i++) s += w[k][i] * x[i]; print(s + 1); }
    }`;
}

function trafficOf({ backend, plan }) {
  const { evaluationKeys, input, output } = shapesOf(backend, plan.header);
  return {
    keys: bytesIn(evaluationKeys),
    request: inputOperations(plan).length * bytesIn(input),
    reply: new Set(plan.outputs.flatMap(wiresOf)).size * bytesIn(output),
  };
}

test.each([...INTEGER_BACKENDS, ...REAL_BACKENDS])("scoring a record on %s sends little", (backend) => {
  for (const [features, scores, network] of [
    [7, 1, 10],
    [30, 1, undefined],
    [50, 3, 10],
  ]) {
    const result = compiled(scoring(backend, features, scores), { params: { network } }, backend, { isPrivate: true });
    const { keys, request, reply } = trafficOf(result);
    expectRightAnswers(result);
    expect(request).toBeLessThan(200_000);
    expect(reply).toBeLessThan(130_000);
    expect(keys).toBeLessThan(5_000_000);
  }
});

test("a slower network gets fewer keys, and an ordinary run counts it only if it is given", () => {
  const on = (network) => compiled(scoring("seal-ckks", 30, 1), { params: { network } }, "seal-ckks");
  const [unset, quick, slow] = [undefined, 1000, 1].map((network) => trafficOf(on(network)));
  expect(slow.keys).toBeLessThan(quick.keys);
  expect(slow.keys).toBeLessThan(unset.keys);
});
