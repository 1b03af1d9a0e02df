/** A lesson is one Markdown file. docs/teaching.md describes it. */

import {
  backendOf,
  digestOf,
  exceedsBytes,
  explain,
  formatBytes,
  type Options,
  optionsSchema,
  pinnedSchema,
  readTypedOptions,
} from "#dsl";
import { type Check, readCheck } from "./checks.ts";

const LESSON_FORMAT = 1;
export const MOST_LESSON_BYTES = 2 ** 18;
export const LESSON_TOO_LARGE = `A lesson has a limit of ${formatBytes(MOST_LESSON_BYTES)}.`;
const VIEWS = ["result", "compare", "circuit", "noise", "steps", "code"] as const;

export interface LessonProgram {
  source: string;
  backend: string;
  options: Options;
}

export interface Lesson {
  title: string;
  /** Markdown, without the blocks below. */
  text: string;
  /** The panel that it opens with. */
  view: (typeof VIEWS)[number];
  program: LessonProgram;
  checks: Check[];
  /** The student may make a secret public, or raise the optimiser. */
  allowsShortcuts?: true | undefined;
  solution?: LessonProgram | undefined;
}

/** A block that is never closed matches to the end, or each of many such would be followed there in turn. */
const BLOCK =
  /^```[ \t]*(settings|program|check|solution[ \t]+settings|solution)[ \t]*\n(.*?)(?:^(```)[ \t]*$|(?!.))/gims;
const PLAIN_OPTIONS = ["wordSize", "modulus", "opt", "threads", "repeat", "seed", "inputs"];
const PINNED: string[] = pinnedSchema.keyof().options;
const SETTINGS = ["format", "backend", "view", "shortcuts", "define", ...PLAIN_OPTIONS, ...PINNED];

function linesOf(block = ""): string[] {
  return block.split("\n").flatMap((line) => line.trim() || []);
}

function settingsIn(block: string | undefined): Record<string, string> {
  const pairs = linesOf(block).map((line) => {
    const [given, value = ""] = line.split(/[:=](.*)/s).map((part) => part.trim());
    const name = SETTINGS.find((each) => each.toLowerCase() === given.toLowerCase().replace(/[\s_-]/g, ""));
    if (!name) throw new Error(`There is no setting \`${given}\`. The settings are ${SETTINGS.join(", ")}.`);
    return [name, value];
  });
  return Object.fromEntries(pairs);
}

function programOf(source: string, settings: Record<string, string>): LessonProgram {
  const { backend = "seal-bfv", define, ...rest } = settings;
  if (!backendOf(backend.toLowerCase())) throw new Error(`There is no backend \`${backend}\`.`);
  const given = Object.entries(rest).filter(([, value]) => value !== "automatic");
  const param = given.filter(([name]) => PINNED.includes(name)).map((pair) => pair.join("="));
  const { data: options, error } = optionsSchema.safeParse(
    readTypedOptions({
      ...Object.fromEntries(given.filter(([name]) => PLAIN_OPTIONS.includes(name))),
      param: param.length > 0 ? param : undefined,
      define: define?.split(/[,;]/),
    }),
  );
  if (error) throw new Error(explain(error).join(" "));
  return { source, backend: backend.toLowerCase(), options };
}

/** Throws a message for the lesson's author. */
export function readLesson(file: string): Lesson {
  if (exceedsBytes(file, MOST_LESSON_BYTES)) throw new Error(LESSON_TOO_LARGE);
  const blocks = new Map<string, string>();
  const prose = file.replace(/\r\n?/g, "\n").replace(BLOCK, (whole, label: string, body: string, fence?: string) => {
    if (!fence) return whole;
    const name = label.toLowerCase().replace(/\s+/, " ");
    if (blocks.has(name)) throw new Error(`A lesson has one \`${name}\` block, and this has two.`);
    blocks.set(name, body);
    return "";
  });
  // A newer format can have settings that this one has not heard of.
  if (Number(/^[^\S\n\u2028\u2029]*format\s*[:=]\s*(\d+)/im.exec(blocks.get("settings") ?? "")?.[1]) > LESSON_FORMAT)
    throw new Error("This lesson was written for a newer playground. Update this one to open it.");
  const [heading, title] = /^[ \t]*#[ \t]+(\S.*)$/m.exec(prose) ?? [];
  const [source, solution, settings] = [
    blocks.get("program"),
    blocks.get("solution"),
    settingsIn(blocks.get("settings")),
  ];
  if (!heading || !title) throw new Error("A lesson starts with its title, as in `# My lesson`.");
  if (source === undefined) throw new Error("A lesson needs its program, between a line ```program and a line ```.");
  const view = VIEWS.find((each) => each === (settings.view?.toLowerCase() ?? "result"));
  if (!view) throw new Error(`The view is one of ${VIEWS.join(", ")}.`);
  if (settings.shortcuts !== undefined && settings.shortcuts.toLowerCase() !== "allowed")
    throw new Error("Write `shortcuts: allowed`, or leave that setting out.");
  const changes = blocks.get("solution settings");
  return {
    title: title.trim(),
    text: prose.replace(heading, "").trim(),
    view,
    program: programOf(source, settings),
    checks: linesOf(blocks.get("check")).map(readCheck),
    allowsShortcuts: settings.shortcuts !== undefined || undefined,
    solution:
      (solution ?? changes) === undefined
        ? undefined
        : programOf(solution ?? source, { ...settings, ...settingsIn(changes) }),
  };
}

/** Gives the file without its solution, and with one more line of settings if that is given. */
export function withoutSolutionBlocks(file: string, setting = ""): string {
  let rest = setting && `${setting}\n`;
  const kept = file.replace(/\r\n?/g, "\n").replace(BLOCK, (whole, label: string, body: string, fence?: string) => {
    if (!fence || !/^s/i.test(label)) return whole;
    if (/^solution/i.test(label)) return "";
    const settings = `\`\`\`settings\n${body}${rest}\`\`\``;
    rest = "";
    return settings;
  });
  return rest ? `\`\`\`settings\n${rest}\`\`\`\n${kept}` : kept;
}

/** Two files have the same exercise if they differ only in their prose and their solution. */
export function exerciseKey({ title, program, checks }: Lesson): string {
  return digestOf({ title, program, checks });
}
