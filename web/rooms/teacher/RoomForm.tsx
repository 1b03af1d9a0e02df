import { type FormEvent, type ReactElement, useState } from "react";
import { backendTitle, type Fact, formatBytes, formatMs, LONGEST_TITLE, parameterFacts, readingsOf } from "#dsl";
import { EXAMPLES } from "#workloads";
import { Dialog } from "../../components/Dialog.tsx";
import { Facts } from "../../components/Facts.tsx";
import { useProgram } from "../../state/program.ts";
import { inPageWords } from "../../state/wording.ts";
import { analysis, documents } from "../../stores/index.ts";
import { fieldsOf, inWords, rangeText } from "../fields.ts";
import { useForecast, whyNoRoomOn } from "./forecast.ts";
import type { RoomPlan } from "./planning-worker.ts";
import { teacher } from "./store.ts";
import "../rooms.css";
import "./teacher.css";

const USUAL_CAPACITY = 30;
/** No server allows more, so the compiler is not asked. */
const MOST_CAPACITY = 10_000;
/** Past this, a class on one wireless network waits. */
const SLOW_BYTES = 2e6;

function capacityIn(typed: string): number | undefined {
  const capacity = Math.max(...readingsOf(typed).map(Number));
  return Number.isInteger(capacity) && capacity >= 1 && capacity <= MOST_CAPACITY ? capacity : undefined;
}

function PlanFacts({ plan }: { plan: RoomPlan }): ReactElement {
  const { rowInputs, publicKeyBytes, answerBytes, keyBytes, estimate, parameters, values, sent } = plan;
  const asked = rowInputs.map((input): Fact => {
    const fields = fieldsOf(input);
    const kind = fields[0]?.choices?.map(({ title }) => title).join(" / ") ?? `a ${rangeText(input)}`;
    return [inWords(input.name), fields.length > 1 ? `${fields.length} values, each ${kind}` : kind];
  });
  const costs: Fact[] = [
    ["A phone fetches", formatBytes(publicKeyBytes)],
    ["A phone sends", formatBytes(answerBytes)],
    ["You send", formatBytes(keyBytes + publicKeyBytes)],
    ["A full room computes in", `about ${formatMs(estimate?.evaluateMs ?? 0)}`],
  ];
  return (
    <>
      <Facts title="Each student gives" facts={asked} />
      <Facts
        title="You give, encrypted"
        facts={Object.keys(values).map((name) => [inWords(name), "from Inputs, or its default"])}
      />
      <Facts title="Sizes" facts={costs} />
      {publicKeyBytes + answerBytes > SLOW_BYTES && (
        <p className="panel caution">
          That is a lot for a phone. Fewer values, narrower ranges or a lower capacity would make it less.
        </p>
      )}
      <Facts title={`Parameters on ${backendTitle(sent.backend)}`} facts={parameterFacts(parameters)} />
      <details>
        <summary>The text that the server and the students see</summary>
        <pre>{sent.source.trim()}</pre>
        {sent.options.inputs && <pre>{JSON.stringify(sent.options.inputs)}</pre>}
      </details>
    </>
  );
}

function OwnRooms(): ReactElement | null {
  const kept = teacher.use((state) => state.kept);
  if (kept.length === 0) return null;
  return (
    <section aria-label="Your rooms">
      <h3>Your rooms</h3>
      <ul className="stack">
        {kept.map((room) => (
          <li key={room.id} className="panel title">
            <span className="grows">{room.title}</span>
            <button type="button" aria-label={`Show ${room.title}`} onClick={() => teacher.show(room)}>
              Show
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export default function RoomForm(): ReactElement {
  const [program, form] = [useProgram(), teacher.use((state) => state.form)];
  const ready = EXAMPLES.find(({ source }) => source === program.source)?.room;
  const [title, setTitle] = useState(ready?.question ?? documents.get().current.name.slice(0, LONGEST_TITLE));
  const [typed, setTyped] = useState(`${ready?.capacity ?? USUAL_CAPACITY}`);
  const lack = analysis.use(({ engines }) => whyNoRoomOn(program.backend, engines.availability));
  const capacity = capacityIn(typed);
  const forecast = useForecast(program, lack ? undefined : capacity);
  const { plan, diagnostics = [] } = forecast ?? {};
  const hindrance = lack ?? (capacity ? undefined : "The capacity is a whole number from 1 to 10,000.");
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (plan && capacity) void teacher.open({ title, capacity, program: plan.sent }, plan.values);
  };
  return (
    <Dialog title="Open a room" className="small room-form" onClose={teacher.leave}>
      <h2>Open a room</h2>
      <p className="quiet">
        Each student's phone encrypts one row of this program's arrays. The server computes on them, and you decrypt
        only the result. This browser keeps the secret key until the room ends.
      </p>
      <form className="stack" onSubmit={submit}>
        <div className="title">
          <label className="grows">
            Question
            <input
              value={title}
              required
              pattern=".*\S.*"
              maxLength={LONGEST_TITLE}
              onChange={({ target }) => setTitle(target.value)}
            />
          </label>
          <label>
            Capacity
            <input value={typed} inputMode="numeric" size={6} onChange={({ target }) => setTyped(target.value)} />
          </label>
        </div>
        <div className="stack" role="status">
          {hindrance && <p className="fault">{hindrance}</p>}
          {!hindrance && !forecast && <p className="quiet">Compiling for {capacity}…</p>}
          {[...diagnostics.entries()].map(
            ([position, { severity, line, message }]) =>
              severity !== "note" && (
                <p key={position} className={severity === "error" ? "fault" : "panel caution"}>
                  {line && `Line ${line}: `}
                  {inPageWords(message)}
                </p>
              ),
          )}
        </div>
        {plan && <PlanFacts plan={plan} />}
        {form?.fault && (
          <p className="fault" role="alert">
            {inPageWords(form.fault)}
          </p>
        )}
        <div className="title">
          <button type="submit" className="primary" disabled={!plan || form?.isBusy}>
            {form?.isBusy ? "Opening…" : "Open the room"}
          </button>
          <button type="button" onClick={teacher.leave}>
            Cancel
          </button>
        </div>
      </form>
      <OwnRooms />
    </Dialog>
  );
}
