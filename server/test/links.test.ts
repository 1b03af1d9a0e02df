import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeLink, encodeLink, linkOfReports, reportDigest, resultsOf } from "#dsl";
import { packageRoot } from "#engines";
import { spawnSync } from "../../e2e/children.ts";
import { quick, refusalOf, serve, temporaryFolder } from "./serving.ts";

function cli(args, input) {
  return spawnSync(process.execPath, [join(packageRoot, "server", "bin.js"), ...args], { input });
}

const linesOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a short link is addressed by its content, and outlives a killed server", async () => {
  const flags = `--data-dir ${temporaryFolder()}`;
  const first = await serve(flags);
  const state = linkOfReports([await first.api.run({ ...quick, options: { repeat: 2 } })]);
  const idOf = async (body) => (await (await first.api.post("api/links", body)).json()).id;
  const id = await idOf(state);
  expect(await idOf(Object.fromEntries(Object.entries(state).reverse()))).toBe(id);
  expect(await idOf({ ...state, source: `${state.source} ` })).not.toBe(id);
  await first.stop("SIGKILL");

  const { api } = await serve(flags);
  expect(await (await api.call(`api/links/${id}`)).json()).toEqual({ format: 1, state });
  const leadsTo = async (path, accept = "*/*") =>
    (await api.call(path, { headers: { accept } })).headers.get("location");
  expect([await leadsTo(`s/${id}`), await leadsTo(`s/${id}).`)]).toEqual([`../#s=${id}`, `../#s=${id}`]);
  expect(await leadsTo("s/cut%0D%0Aset-cookie:x", "text/html")).toBe("../#s=cut");
  expect(await refusalOf(api.call(`s/${id.slice(0, 12)}`))).toMatch(/^404.*cut short/);
});

test("a server knows its own report in a link, and no altered one, nor another server's", async () => {
  const [own, other] = [await serve(), await serve()];
  const [report] = resultsOf(decodeLink(encodeLink(linkOfReports([await own.api.run(quick)]))));
  const isKnown = async ({ api }, claim) =>
    (await (await api.call(`api/attestations/${reportDigest(claim)}/${claim.attestation}`)).json()).measuredHere;
  expect([await isKnown(own, report), await isKnown(other, report)]).toEqual([true, false]);
  expect(await isKnown(own, { ...report, timings: { ...report.timings, evaluateMs: 0.1 } })).toBe(false);
  expect(await isKnown(own, { ...report, request: { ...report.request, source: "int main() {}" } })).toBe(false);
});

test("share makes reports into a link, and reproduce runs it again and says whether the plan has changed", async () => {
  const file = join(temporaryFolder(), "report.json");
  const ran = cli(
    ["run", "-", "--backend", "seal-bfv", "--backend", "seal-bgv", "--repeat", "2", "--json"],
    quick.source,
  );
  writeFileSync(file, ran.stdout);
  const link = cli(["share", file]).stdout.trim();
  expect(link).toMatch(/^http:\/\/127.0.0.1:8080\/#v1\./);
  const state = decodeLink(new URL(link).hash);
  expect(resultsOf(state)).toEqual(linesOf(ran));

  const same = linesOf(cli(["reproduce", link, "--json"]));
  expect(same).toMatchObject(
    ["seal-bfv", "seal-bgv"].map((backend) => ({ backend, status: "ok", reproduction: { planChanged: false } })),
  );
  const edited = encodeLink({ ...state, source: quick.source.replace("a * b", "a * b * b") });
  const changed = cli(["reproduce", "-"], `<${edited.replace(/.{70}/g, "$&\r\n")}>`);
  expect(changed.stdout).toMatch(
    /outputs are not those of this program\.\n.*The plan has changed.*Multiplications: 1 → 2/,
  );
  expect(changed.status).toBe(0);

  const { address } = await serve("--token secret");
  const short = cli(["share", file, "--server", address.slice(0, -1), "--short", "--token", "secret"]).stdout.trim();
  expect(short).toMatch(new RegExp(`^${address}s/[\\w-]{22}$`));
  expect(cli(["reproduce", short]).stdout).toMatch(/evaluate .* there, .* here.*The plan is unchanged/s);
  expect(cli(["table", file, "--latex"]).stdout).toMatch(/tabular.*SEAL BFV, native & verified.*SEAL BGV/s);
});

test.each([
  [["reproduce", "http://127.0.0.1/#v1.abc"], "", /cut short/],
  [["reproduce", "#v9.abc"], "", /newer playground/],
  [["reproduce", "nothing.json"], "", /no link of the playground/],
  [["share", "-"], '{"format": 2}', /newer playground/],
  [["share", "-"], '{"format": 1, "sta', /cut short/],
])("%j says what is wrong", (args, input, message) => {
  expect(cli(args, input)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
