import { get } from "node:http";
import { expect, test } from "vitest";
import { clear, refusalOf, serve } from "./serving.ts";

/** fetch does not let Host be set. The request still goes to the test's own server. */
function statusWith({ address }, headers) {
  return new Promise((resolve, reject) =>
    get(`${address}api/health`, { headers }, (response) => resolve(response.resume().statusCode)).on("error", reject),
  );
}

test("the server listens on loopback, and refuses a foreign Host or Origin", async () => {
  const server = await serve();
  const { hostname, port, origin } = new URL(server.address);
  expect(hostname).toBe("127.0.0.1");
  for (const host of [`localhost:${port}`, `[::1]:${port}`, "LOCALHOST."])
    expect(await statusWith(server, { host }), host).toBe(200);
  for (const host of [
    "other.test",
    "localhost.other.test",
    "127.0.0.1.other.test",
    "other.test@localhost",
    "192.0.2.1",
  ])
    expect(await statusWith(server, { host }), host).toBe(403);
  expect(await statusWith(server, { origin })).toBe(200);
  for (const foreign of ["http://other.test", "null", "http://127.0.0.1:1", `${origin}.other.test`])
    expect(await refusalOf(server.user({ origin: foreign }).post("api/runs", clear))).toMatch(/^403 foreign_origin/);
});

test("behind a proxy, it answers to the names that it is given, and tells addresses apart", async () => {
  const server = await serve("--allow-host https://Class.test/fhe --trust-proxy 127.0.0.1 --limit address-posts=1");
  expect(await statusWith(server, { host: "class.test", origin: "https://class.test" })).toBe(200);
  expect(await statusWith(server, { origin: "https://class.test" })).toBe(200);
  expect(await statusWith(server, { host: "class.test", origin: "https://class.test:444" })).toBe(403);
  const from = async (address) => (await server.user({ "x-forwarded-for": address }).post("api/runs", clear)).status;
  expect([await from("192.0.2.1"), await from("192.0.2.2"), await from("192.0.2.1")]).toEqual([202, 202, 429]);
});

test("an access token guards runs and new links, and nothing that only reads", async () => {
  const server = await serve("", { FHE_PLAYGROUND_TOKEN: "open-sesame" });
  const link = { source: clear.source, backends: ["clear"] };
  expect(await refusalOf(server.api.post("api/runs", clear))).toMatch(/^401 token_required: This server needs/);
  expect(await refusalOf(server.user({ authorization: "Bearer open" }).post("api/links", link))).toMatch(
    /^401.*is not/,
  );
  const admitted = server.user({ authorization: "Bearer open-sesame" });
  expect((await server.api.reportOf(await admitted.submit(clear))).status).toBe("ok");
  const { url } = await (await admitted.post("api/links", link)).json();
  expect((await server.api.call(url)).status).toBe(302);
  await expect(serve("", { FHE_PLAYGROUND_TOKEN: "" })).rejects.toThrow(/A token is/);
});

test("logs are JSON lines, and hold no user's text, token or whole id", async () => {
  const server = await serve("--log-level debug --token open-sesame");
  const user = server.user({ authorization: "Bearer open-sesame", "user-agent": "private-words" });
  const run = await user.submit({ ...clear, source: 'int main() { private_words("\n{}"); }' });
  await user.reportOf(run);
  await user.call("private-words%0A");
  expect(await server.stop()).toBe(0);
  const lines = server.log.map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ level: "info", route: "/api/runs", status: 202 }));
  expect(lines).toContainEqual(expect.objectContaining({ run: run.id.slice(0, 8), status: "invalid" }));
  expect(server.log.join("\n")).not.toMatch(new RegExp(`private|sesame|${run.id}|${run.cancelToken}`));
});
