import type { ReactElement } from "react";
import { type Arrival, backendTitle, formatBytes, type RoomView } from "#dsl";
import icon from "../../icon.svg";
import { rowInputsOf } from "../fields.ts";
import { Trust } from "../Trust.tsx";
import { AnswerForm } from "./AnswerForm.tsx";
import { type Joined, student } from "./store.ts";

const WAITS: Partial<Record<RoomView["stage"], string>> = {
  preparing: "The teacher is making the keys. The room opens in a moment.",
  closing: "The room is closed, and the server is computing on the ciphertexts.",
  closed: "The room is closed. The result appears here when the teacher publishes it.",
  ended: "The room has ended, and its data is gone from the server.",
};

function Receipt({ own, isOpen }: { own: Arrival; isOpen: boolean }): ReactElement {
  return (
    <section className="panel" aria-label="Your answer">
      <h2 className="sent" role="status">
        ✓ Sent
      </h2>
      <p>
        Your answer went as {formatBytes(own.bytes)} of ciphertext. On the teacher's screen it is{" "}
        <code>{own.fingerprint}</code>.
      </p>
      {isOpen && (
        <button type="button" onClick={() => student.setChanging(true)}>
          Change my answer
        </button>
      )}
    </section>
  );
}

function ProgramText({ room: { program }, joined }: { room: RoomView; joined: Joined }): ReactElement {
  const [{ securityBits, ringDegree, modulusBits }, { inputs, defines }] = [joined.parameters, program.options];
  return (
    <details className="panel">
      <summary>The program</summary>
      <pre>{program.source.trim().replace(/\n{3,}/g, "\n\n")}</pre>
      <p className="quiet">
        <code>random</code> marks where the secrets go.
      </p>
      {(inputs ?? defines) && <pre>{JSON.stringify({ "public inputs": inputs, constants: defines })}</pre>}
      <p className="quiet">
        {backendTitle(joined.opened.backend.id)}, at ring degree {ringDegree} with a {modulusBits}-bit modulus. This
        page has checked that these give {securityBits}-bit security.
      </p>
    </details>
  );
}

function Room({ room, joined }: { room: RoomView; joined: Joined }): ReactElement {
  const [isChanging, fault] = [student.use((state) => state.isChanging), student.use((state) => state.fault)];
  const { title, stage, count, capacity, own, result } = room;
  const [isOpen, isFull] = [stage === "open", count >= capacity && !own];
  const hasForm = isOpen && (!own || isChanging);
  const wait = result && stage === "closed" ? undefined : WAITS[stage];
  return (
    <>
      <h1>{title}</h1>
      <p className="quiet">
        {count} of up to {capacity} {count === 1 ? "has" : "have"} answered.{isOpen && isFull && " The room is full."}
      </p>
      <div className="announced" aria-live="polite">
        {result && (
          <section className="panel outcome" aria-label="Result">
            <h2>Result</h2>
            <p className="result-text">{result}</p>
            <p className="quiet">
              The teacher decrypted and published this. Nobody has the inputs to check it against.
            </p>
          </section>
        )}
        {wait && <p className="panel">{wait}</p>}
      </div>
      {hasForm && <AnswerForm inputs={rowInputsOf(joined.opened)} hasAnswered={own !== undefined} />}
      {fault && (
        <p className="panel fault" role="alert">
          That answer was not sent. {fault}
        </p>
      )}
      {own && !hasForm && <Receipt own={own} isOpen={isOpen} />}
      <ProgramText room={room} joined={joined} />
      <Trust />
    </>
  );
}

export function StudentPage(): ReactElement {
  const { room, joined, absence, isSilent } = student.use((state) => state);
  return (
    <main className="student">
      <p className="brand quiet">
        <img src={icon} alt="" width="20" height="20" /> FHE Playground
      </p>
      {isSilent && (
        <p className="panel caution" role="alert">
          The server does not answer. This page keeps trying, so leave it open.
        </p>
      )}
      {room && joined ? <Room room={room} joined={joined} /> : <h1>{absence ? "No room" : "Joining the room…"}</h1>}
      {absence && <p role="alert">{absence}</p>}
    </main>
  );
}
