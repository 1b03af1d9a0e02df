import { type Circuit, promiseAt, spanOf, typeOf } from "../circuit/circuit.ts";
import { unreadPaddings } from "../circuit/padding.ts";
import type { Row } from "../circuit/rows.ts";
import { outsideRange } from "../circuit/watches.ts";
import { numberOf, type Scalar } from "../common/meaning.ts";
import { invalid } from "../common/problem.ts";

type Keeper = <T>(node: number, row: Row<T>, read: (slot: T) => Scalar) => void;

/** Gives the check that a `within` holds. It spares the slots past a list, unless a print depends on them. */
export function promiseKeeper(circuit: Circuit): Keeper {
  let isUnread: ((node: number) => boolean) | undefined;
  return (node, { items, fill }, read) => {
    const range = promiseAt(circuit, node);
    if (!range) return;
    isUnread ??= unreadPaddings(circuit);
    const values = (isUnread(node) ? items : [...items, fill]).map(read);
    const at = values.findIndex((value) => !(value >= range[0] && value <= range[1]));
    if (at < 0) return;
    const type = circuit.meaning.kind === "real" ? undefined : typeOf(circuit, node);
    const [value, least, most] = [values[at], ...range].map((raw) => (type ? numberOf(raw as bigint, type) : raw));
    const padding =
      at > 0 && at === items.length ? " That value is in the slots past the list, which a print depends on." : "";
    invalid(spanOf(circuit, node), outsideRange(value, [least, most]) + padding);
  };
}
