import { type ReactElement, useMemo, useState } from "react";
import { encode } from "uqr";
import { BASE } from "../api.ts";

const IS_LOOPBACK = /^(.*\.)?localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/.test(location.hostname);
/** A scanner needs this many blank modules around the code. */
const QUIET_ZONE = 4;

/** It is black on white in either theme, since not every scanner reads the reverse. */
function QrCode({ text }: { text: string }): ReactElement {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: QUIET_ZONE });
    return {
      size,
      path: data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
    };
  }, [text]);
  return (
    <svg
      className="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="QR code of the link"
      shapeRendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}

/** The key is stored under this page's own address, so the teacher stays there and only the link takes another. */
export function Invitation({ id, addresses }: { id: string; addresses: string[] }): ReactElement {
  const bases = IS_LOOPBACK && addresses.length > 0 ? addresses : [BASE];
  const [chosen, choose] = useState("");
  const base = bases.includes(chosen) ? chosen : bases[0];
  const link = `${base}r/${id}`;
  return (
    <section className="invitation" aria-label="Invitation">
      {IS_LOOPBACK && addresses.length === 0 && (
        <p className="panel caution" role="alert">
          Phones cannot reach this address: it works only on this machine. Stop the server, start it again with{" "}
          <code>serve --host 0.0.0.0 --token TOKEN</code>, and reload this page. The room stays, and its link changes.
        </p>
      )}
      <QrCode text={link} />
      <a className="room-link" href={link} target="_blank" rel="noreferrer">
        {base}
        <wbr />
        <span>r/{id}</span>
      </a>
      {bases.length > 1 && (
        <label className="quiet">
          This machine's address on the class's network{" "}
          <select value={base} onChange={({ target }) => choose(target.value)}>
            {bases.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
      )}
    </section>
  );
}
