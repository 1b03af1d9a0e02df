import type { ReactElement, SyntheticEvent } from "react";
import type { Unranged } from "#dsl";
import { useProgram } from "../../state/program.ts";
import { NUMBER_PATTERN, withRanges } from "../../state/ranges.ts";
import { documents } from "../../stores/index.ts";

function End({ name, value }: { name: string; value: string }): ReactElement {
  const form = { pattern: NUMBER_PATTERN, title: "A number such as -5, 2.5 or 100000", required: true };
  return <input name={name} aria-label={name} defaultValue={value} size={8} {...form} />;
}

/** The secrets' offsets are into `source`, so nothing is declared while the editor has another text. */
export function RangeForm({ source, secrets }: { source: string; secrets: Unranged[] }): ReactElement {
  const isStale = useProgram().source !== source;
  const declare = (event: SyntheticEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const typed = (end: string, name: string): string => `${form.get(`${end} of ${name}`)}`;
    documents.change({ source: withRanges(source, secrets, (name) => [typed("Least", name), typed("Most", name)]) });
  };
  return (
    <form className="stack" onSubmit={declare}>
      <p>
        Each secret needs a range, by which the parameters are chosen. The server sees it, so give what anyone could
        guess, and not the least and the most of your own values.
      </p>
      <div className="ranges">
        {secrets.map(({ name }) => (
          <p key={name}>
            <code>{name}</code> from <End name={`Least of ${name}`} value="0" /> to{" "}
            <End name={`Most of ${name}`} value="100" />
          </p>
        ))}
      </div>
      <p>
        <button type="submit" className="primary" disabled={isStale}>
          Declare {secrets.length === 1 ? "this range" : "these ranges"}
        </button>
      </p>
    </form>
  );
}
