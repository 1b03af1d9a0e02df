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

  /** Gives a stream's events after `seen`. Leaving the loop drops the connection. */
  async *stream(route: string, seen = 0): AsyncGenerator<{ id: number; data: string }> {
    const response = await this.call(route, { headers: seen ? { "last-event-id": `${seen}` } : {} });
    if (!response.body || response.status !== 200) throw new Error(`${response.status} ${await response.text()}`);
    let rest = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const blocks = (rest + chunk).split("\n\n");
      rest = blocks.pop() as string;
      for (const [, id, data] of blocks.flatMap((block) => [...block.matchAll(/^id: (\d+)\ndata: (.*)$/gs)]))
        yield { id: Number(id), data };
    }
  }

  /** The events after `seen`, to the stream's end. At the first one that `isEnough`, the connection is dropped. */
  async follow(run: Accepted, isEnough = (_: Streamed): boolean => false, seen = 0): Promise<Streamed[]> {
    const events: Streamed[] = [];
    for await (const { id, data } of this.stream(`api/runs/${run.id}/events`, seen)) {
      events.push({ id, ...runEventSchema.parse(JSON.parse(data)) });
      if (isEnough(events[events.length - 1])) break;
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
