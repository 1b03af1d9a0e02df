/** The tests and the load benchmark use this as one user of the HTTP API, with a cookie of their own. */

import { type Accepted, type Report, type RunEvent, runEventSchema } from "#dsl";

export type Streamed = RunEvent & { id: number };

export class ApiClient {
  private cookie = "";

  constructor(
    public address: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  /** As a page does when it loads. Until then the server knows this user only by address. */
  async arrive(): Promise<this> {
    const response = await this.call("api/health");
    await response.arrayBuffer();
    [this.cookie] = response.headers.getSetCookie()[0].split(";");
    return this;
  }

  call(route: string, { headers, ...init }: RequestInit = {}): Promise<Response> {
    const all = { ...(this.cookie && { cookie: this.cookie }), ...this.headers, ...headers };
    return fetch(new URL(route, this.address), { redirect: "manual", ...init, headers: all });
  }

  post(route: string, body: unknown): Promise<Response> {
    const headers = { "content-type": "application/json" };
    return this.call(route, { method: "POST", headers, body: JSON.stringify(body) });
  }

  async submit(body: unknown): Promise<Accepted> {
    const response = await this.post("api/runs", body);
    if (response.status !== 202) throw new Error(`${response.status} ${await response.text()}`);
    return response.json();
  }

  async read({ id }: Accepted): Promise<{ state: string; position?: number; report?: Report }> {
    return (await this.call(`api/runs/${id}`)).json();
  }

  cancel({ id, cancelToken }: Accepted): Promise<Response> {
    return this.call(`api/runs/${id}`, { method: "DELETE", headers: { authorization: `Bearer ${cancelToken}` } });
  }

  /** The events after `seen`, to the stream's end. At the first one that `isEnough`, the connection is dropped. */
  async follow({ id }: Accepted, isEnough = (_: Streamed): boolean => false, seen = 0): Promise<Streamed[]> {
    const response = await this.call(`api/runs/${id}/events`, { headers: seen ? { "last-event-id": `${seen}` } : {} });
    if (!response.body || response.status !== 200) throw new Error(`${response.status} ${await response.text()}`);
    const [events, reader] = [[] as Streamed[], response.body.pipeThrough(new TextDecoderStream()).getReader()];
    for (let [chunk, rest] = [await reader.read(), ""]; !chunk.done; chunk = await reader.read()) {
      const blocks = (rest + chunk.value).split("\n\n");
      rest = blocks.pop() as string;
      for (const [, number, data] of blocks.flatMap((block) => [...block.matchAll(/^id: (\d+)\ndata: (.*)$/gs)])) {
        const event = { id: Number(number), ...runEventSchema.parse(JSON.parse(data)) };
        events.push(event);
        if (isEnough(event)) return reader.cancel().then(() => events);
      }
    }
    return events;
  }

  async reportOf(run: Accepted): Promise<Report> {
    const last = (await this.follow(run)).at(-1);
    if (last?.type !== "report") throw new Error("The stream ended without a report.");
    return last.report;
  }

  async run(body: unknown): Promise<Report> {
    return this.reportOf(await this.submit(body));
  }
}
