import type { ReactElement } from "react";
import { formatBytes, formatMs, MESSAGES, type Report, type Transfer } from "#dsl";
import { runs } from "../../stores/index.ts";
import { Disclosure } from "./Disclosure.tsx";

interface Props {
  sent: NonNullable<Report["sent"]>;
  backend: string;
  /** One with `done` short of its size is on its way. */
  transfers: (Transfer & { done?: number })[];
}

function Message({ message, bytes, ms, done = bytes }: Props["transfers"][number]): ReactElement {
  const { title, from } = MESSAGES[message];
  return (
    <tr>
      <td>{title}</td>
      <td className={`direction from-${from}`}>{from === "client" ? "to the server" : "from the server"}</td>
      <td className="amount unbroken">
        {done < bytes && `${Math.floor((100 * done) / bytes)}% of `}
        {formatBytes(bytes)}
      </td>
      <td className="amount unbroken">{ms > 0 ? formatMs(ms) : "–"}</td>
    </tr>
  );
}

function savingOf(transfers: Props["transfers"]): string | undefined {
  const has = (name: Transfer["message"]): boolean => transfers.some(({ message }) => message === name);
  if (has("keys") || !has("request")) return undefined;
  return has("program")
    ? "The server still had the evaluation keys, so they were not sent again."
    : "Only ciphertexts were sent. The server still had the program and the evaluation keys.";
}

export function Exchange({ sent, backend, transfers }: Props): ReactElement {
  const saving = savingOf(transfers);
  return (
    <section className="exchange" aria-label="The exchange">
      <h3>The exchange</h3>
      {transfers.length > 0 && (
        <table className="ruled wraps" aria-label="Messages">
          <thead>
            <tr>
              <th>Message</th>
              <th>Direction</th>
              <th className="amount">Size</th>
              <th className="amount">Time</th>
            </tr>
          </thead>
          <tbody>
            {[...transfers.slice(0, Object.keys(MESSAGES).length).entries()].map(([position, transfer]) => (
              <Message key={position} {...transfer} />
            ))}
          </tbody>
        </table>
      )}
      {saving && <p className="quiet">{saving}</p>}
      <Disclosure sent={{ source: sent.source, backend, options: sent.options }} />
    </section>
  );
}

/** This is the exchange of the private run that is under way. */
export function LiveExchange(): ReactElement | null {
  const [sent, transfers] = [runs.use((run) => run.sent), runs.use((run) => run.transfers)];
  return sent ? <Exchange sent={sent} backend={sent.backend} transfers={transfers} /> : null;
}
