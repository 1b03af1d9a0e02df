import { type FormEvent, type ReactElement, useId } from "react";
import { flushSync } from "react-dom";
import type { SecretInput } from "#dsl";
import { type Field, fieldsOf, inWords, rangeText, readField, shownNumber } from "../fields.ts";
import { student } from "./store.ts";

/** More choices than this go in a drop-down list. */
const MOST_BUTTONS = 12;

function useField(field: Field): { typed: string; fault: string | undefined; understood: string | undefined } {
  const [typed, hasTried] = [student.use(({ typed }) => typed.get(field.key) ?? ""), student.use((s) => s.hasTried)];
  const reading = readField(field, typed);
  const isRespelt = "value" in reading && `${reading.value}` !== typed.trim();
  return {
    typed,
    fault: hasTried && "fault" in reading ? reading.fault : undefined,
    understood: isRespelt ? `This is read as ${shownNumber(reading.value)}.` : undefined,
  };
}

function Typed({ field }: { field: Field }): ReactElement {
  const [{ typed, fault, understood }, id, { input, choices }] = [useField(field), useId(), field];
  const common = {
    id,
    value: typed,
    "aria-invalid": fault !== undefined,
    "aria-describedby": `${id}-note`,
    onChange: ({ target }: { target: { value: string } }) => student.type(field.key, target.value),
  };
  // A phone's keypad for numbers has no minus.
  const keypad = input.range[0] < 0 ? "text" : input.isReal ? "decimal" : "numeric";
  return (
    <div className="field">
      <label htmlFor={id}>{field.title}</label>
      {choices ? (
        <select {...common}>
          <option value="">Choose…</option>
          {choices.map(({ title, value }) => (
            <option key={title} value={value}>
              {title}
            </option>
          ))}
        </select>
      ) : (
        <input {...common} inputMode={keypad} autoComplete="off" spellCheck={false} maxLength={100} />
      )}
      <p id={`${id}-note`} className={fault ? "fault" : "quiet"}>
        {fault ?? (choices ? "" : `A ${rangeText(input)}. ${understood ?? ""}`)}
      </p>
    </div>
  );
}

function Chosen({ field }: { field: Field }): ReactElement {
  const [{ typed, fault }, id] = [useField(field), useId()];
  return (
    <fieldset className="field" aria-describedby={id}>
      <legend>{field.title}</legend>
      <div className="choices">
        {field.choices?.map(({ title, value }) => (
          <label key={title}>
            <input
              type="radio"
              name={field.key}
              checked={typed === value}
              aria-invalid={fault !== undefined}
              onChange={() => student.type(field.key, value)}
            />
            {title}
          </label>
        ))}
      </div>
      <p id={id} className="fault">
        {fault}
      </p>
    </fieldset>
  );
}

function Ticked({ field }: { field: Field }): ReactElement {
  const { typed } = useField(field);
  return (
    <label>
      <input
        type="checkbox"
        checked={typed === "1"}
        onChange={({ target }) => student.type(field.key, target.checked ? "1" : "0")}
      />
      {field.title}
    </label>
  );
}

function InputFields({ input }: { input: SecretInput }): ReactElement | ReactElement[] {
  const fields = fieldsOf(input);
  if (fields[0]?.isTicked)
    return (
      <fieldset className="field">
        <legend>{inWords(input.name)}: tick any that apply</legend>
        <div className="choices">
          {fields.map((field) => (
            <Ticked key={field.key} field={field} />
          ))}
        </div>
      </fieldset>
    );
  const Control = (fields[0]?.choices?.length ?? Number.POSITIVE_INFINITY) <= MOST_BUTTONS ? Chosen : Typed;
  return fields.map((field) => <Control key={field.key} field={field} />);
}

function submit(event: FormEvent<HTMLFormElement>): void {
  event.preventDefault();
  if (!flushSync(student.send)) event.currentTarget.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
}

export function AnswerForm({ inputs, hasAnswered }: { inputs: SecretInput[]; hasAnswered: boolean }): ReactElement {
  const sending = student.use((state) => state.sending);
  return (
    <form className="panel" aria-label="Your answer" onSubmit={submit} noValidate>
      <fieldset className="fields" disabled={sending !== undefined}>
        {inputs.map((input) => (
          <InputFields key={input.name} input={input} />
        ))}
        <button type="submit" className="primary">
          Encrypt and send
        </button>
        {hasAnswered && (
          <button type="button" onClick={() => student.setChanging(false)}>
            Keep my earlier answer
          </button>
        )}
      </fieldset>
      <p role="status" className="quiet">
        {sending}
      </p>
    </form>
  );
}
