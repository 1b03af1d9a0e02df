import type { Transport } from "#private";

/** A response with one of these statuses cannot be given a body. */
const WITHOUT_BODY = [204, 205, 304];

/** This is how a page, or a worker of one, talks to a server. Unlike `fetch`, it tells how far an upload has come. */
export const pageTransport: Transport = {
  upload: (url, headers, body, { signal, onSent }) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const request = new XMLHttpRequest();
      const abort = (): void => request.abort();
      request.open("POST", url);
      for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded }) => onSent?.(loaded);
      request.onload = () => {
        const { status, responseText } = request;
        resolve(new Response(WITHOUT_BODY.includes(status) ? null : responseText, { status }));
      };
      request.onloadend = () => {
        signal?.removeEventListener("abort", abort);
        reject(signal?.reason ?? new Error("The upload was broken off."));
      };
      signal?.addEventListener("abort", abort);
      request.send(body as Uint8Array<ArrayBuffer>);
    }),
  openStream: (url) => new EventSource(url),
};
