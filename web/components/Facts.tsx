import type { ReactElement } from "react";
import type { Fact } from "#dsl";

/** A value past this length gets a row to itself. */
const LONG = 26;

export function Facts({ title, facts }: { title: string; facts: Fact[] }): ReactElement | null {
  if (facts.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <dl className="facts">
        {facts.map(([label, value]) => (
          <div key={label} className={value.length > LONG ? "long" : undefined}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
