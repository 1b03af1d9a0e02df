/** A change that is meant to alter no plan leaves this snapshot alone. After any other, `vitest -u` shows which moved. */

import { expect, test } from "vitest";
import { backendsOf, requestFor, WORKLOADS } from "#catalogue";
import { compile, planHash } from "#dsl";

test("each small workload has its recorded plan on each backend", async () => {
  const rows = WORKLOADS.flatMap((workload) =>
    backendsOf(workload).flatMap((backend) => {
      const { plan } = compile(requestFor(workload, "small", backend), { runtime: "native" }).compiled;
      return plan ? [`${workload.id} ${backend} ${planHash(plan)}\n`] : [];
    }),
  );
  await expect(rows.join("")).toMatchFileSnapshot("plan-hashes.txt");
});
