import { expect, test } from "vitest";
import { BACKENDS } from "#dsl";
import { run } from "#runtime";
import { nodeHost } from "../engines/host.ts";

const source = `int main() {
  EncDouble x = {-3.9, 3.9};
  for (int i = 0; i < 10; i++) x = x * 0.999 + 0.001;
  rotate_left(x, 1);
  print(x * x);
}`;

test.each(BACKENDS.filter(({ bootstrapping }) => bootstrapping))(
  "$id bootstraps, and keeps the predicted precision",
  async ({ id, bootstrapping }) => {
    const options = { params: { bootstrap: "on" }, probe: true, threads: 2 };
    const report = await run({ source, backend: id, options }, nodeHost("native"));
    expect(report, JSON.stringify(report.diagnostics)).toMatchObject({ status: "ok", counts: { bootstraps: 1 } });
    expect(report.parameters).toMatchObject({ securityBits: 128, securityNote: expect.stringMatching(/weight 32/) });
    expect(report.parameters.modulusBits).toBeLessThanOrEqual(bootstrapping.modulusBits);
    const { measuredBits, predictedBits } = report.noise.find(({ operation }) => operation === "bootstrap");
    expect(measuredBits).toBeGreaterThan(predictedBits);
  },
);
