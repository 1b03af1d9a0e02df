import { type ReactElement, useEffect, useMemo, useRef } from "react";
import type { Line } from "#dsl";
import { ui } from "../../stores/index.ts";
import type { ShownFile } from "../../workers/questions.ts";

interface Block {
  /** Its first line's number in the file. */
  start: number;
  source: number | undefined;
  lines: string[];
}

function blocksOf(lines: Line[]): Block[] {
  const blocks: Block[] = [];
  lines.forEach(({ text, source }, start) => {
    const last = blocks.at(-1);
    if (last && last.source === source) last.lines.push(text);
    else blocks.push({ start, source, lines: [text] });
  });
  return blocks;
}

function BlockView({ block: { start, source, lines }, comment }: { block: Block; comment: RegExp }): ReactElement {
  const isMarked = ui.use(({ caret: line }) => source !== undefined && line === source);
  const text = [...lines.entries()].map(([i, line]) => (
    <span key={start + i} className={comment.test(line) ? "quiet" : undefined}>
      {`${line}\n`}
    </span>
  ));
  if (source === undefined) return <span className="block">{text}</span>;
  return (
    <button
      type="button"
      className={isMarked ? "block marked" : "block"}
      title={`Go to line ${source}`}
      data-source={source}
      onClick={() => ui.goTo(source)}
    >
      {text}
    </button>
  );
}

export function Listing({ file }: { file: ShownFile }): ReactElement {
  const holder = useRef<HTMLPreElement>(null);
  const blocks = useMemo(() => blocksOf(file.lines), [file]);
  useEffect(
    () =>
      ui.watch(
        ({ caret }) => caret,
        (line) => {
          const [view, first] = [holder.current, holder.current?.querySelector<HTMLElement>(`[data-source="${line}"]`)];
          // A click on one of the line's later blocks must not scroll away from it.
          if (view && first && !view.matches(":hover")) view.scrollTop = first.offsetTop - view.clientHeight / 3;
        },
      ),
    [],
  );
  const comment = /\.(txt|toml|cmake)$/.test(file.path) ? /^\s*#/ : /^\s*\/\//;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari gives a scrolling element no focus by itself.
    <pre className="listing" ref={holder} tabIndex={0}>
      {blocks.map((block) => (
        <BlockView key={block.start} block={block} comment={comment} />
      ))}
    </pre>
  );
}
