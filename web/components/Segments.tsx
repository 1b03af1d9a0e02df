import { type ReactElement, useId } from "react";

interface Props<T> {
  label: string;
  choices: readonly (readonly [value: T, title: string])[];
  value: T | undefined;
  onChoose(value: T): void;
}

export function Segments<T>({ label, choices, value, onChoose }: Props<T>): ReactElement {
  const name = useId();
  return (
    <fieldset className="segments" aria-label={label}>
      {choices.map(([choice, title]) => (
        <label key={title}>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChoose(choice)} />
          {title}
        </label>
      ))}
    </fieldset>
  );
}
