import { type ReactElement, useState } from "react";
import { formatMs, type RoomStatus } from "#dsl";
import { lengthFault } from "./result-text.ts";
import { teacher } from "./store.ts";

/** With fewer answers than this, the teacher is asked before the room closes. */
const FEW = 5;

interface Confirming {
  title: string;
  className?: string;
  disabled?: boolean;
  /** Without it, the button acts at once. */
  warning: string | undefined;
  confirmation: string;
  act(): void;
}

export function CarefulButton({ title, warning, confirmation, act, ...rest }: Confirming): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const confirm = (): void => {
    setAsking(false);
    act();
  };
  if (!isAsking || !warning)
    return (
      <button type="button" {...rest} onClick={warning ? () => setAsking(true) : confirm}>
        {title}
      </button>
    );
  return (
    <div className="panel caution asking">
      <p role="alert">{warning}</p>
      <div className="title">
        <button type="button" onClick={confirm}>
          {confirmation}
        </button>
        {/* biome-ignore lint/a11y/noAutofocus: The button that had the focus has just made way for this question. */}
        <button type="button" autoFocus onClick={() => setAsking(false)}>
          Not yet
        </button>
      </div>
    </div>
  );
}

export function CloseButton({ count }: { count: number }): ReactElement {
  const warning =
    count === 1
      ? "With one answer, the result gives that student's row away, to you and to all who see this screen."
      : `With only ${count} answers, the result may give a row away: each student can take their own part out of it.`;
  return (
    <CarefulButton
      title="Close and compute"
      className="primary"
      disabled={count === 0}
      warning={count < FEW ? warning : undefined}
      confirmation="Close anyway"
      act={teacher.close}
    />
  );
}

export function Outcome({ decrypted, status }: { decrypted: string; status: RoomStatus }): ReactElement {
  const { stage, result, count, evaluateMs = 0 } = status;
  const [draft, setDraft] = useState<string>();
  const text = draft ?? result ?? decrypted;
  const [fault, isPublished] = [lengthFault(text), text.trim() === result];
  return (
    <section className="panel outcome" aria-label="Result">
      <h3>Result</h3>
      <p className="result-text">{text}</p>
      <p className="quiet">
        The server computed it from {count === 1 ? "1 encrypted answer" : `${count} encrypted answers`} in{" "}
        {formatMs(evaluateMs)}, and this tab decrypted only that. It cannot be checked, since nobody has the inputs.
      </p>
      {stage === "closed" && (
        <>
          <details>
            <summary>Reword it</summary>
            <textarea
              aria-label="Text to publish"
              rows={4}
              value={text}
              onChange={({ target }) => setDraft(target.value)}
            />
            <button type="button" className="link" onClick={() => setDraft(decrypted)}>
              Go back to what was decrypted
            </button>
          </details>
          {fault && <p className="fault">{fault}</p>}
          <button
            type="button"
            className="primary"
            disabled={isPublished || fault !== undefined || !text.trim()}
            onClick={() => teacher.publish(text)}
          >
            {isPublished ? "✓ Published" : "Publish to the class"}
          </button>
        </>
      )}
    </section>
  );
}
