import type { ReactElement } from "react";

/** The participants read this on their own page, and the teacher sees what they are told. */
export function Trust(): ReactElement {
  return (
    <section className="panel" aria-label="Whom you trust">
      <h2>Whom you trust</h2>
      <p>
        Your answer is encrypted on this device. The server computes on it and cannot read it. You still have to trust:
      </p>
      <ul>
        <li>
          <strong>The teacher</strong>, who chose the program and holds the key. That key can decrypt your answer, so
          you trust the teacher not to obtain single ciphertexts from whoever runs the server. That is often the same
          person.
        </li>
        <li>
          <strong>The server</strong>, to give you this page's real code and the teacher's real public key, and to run
          the program that is shown.
          {location.protocol === "http:" && " This page came over plain HTTP, so you trust the network for that too."}
        </li>
        <li>
          <strong>The others.</strong> A changed client could send a value out of range, and anyone with the link could
          answer from several browsers. Either would spoil the result, and nobody can look inside to check.
        </li>
      </ul>
      <p>The result itself can give you away, if few answer or if all the others compare notes.</p>
    </section>
  );
}
