import { invalid } from "../problem.ts";
import { type Data, declaredAs } from "./data.ts";

const DEEPEST = 16;

function dataOf(value: unknown, origin: string, depth = 0): Data {
  if (depth > DEEPEST)
    invalid(undefined, `In the inputs, ${origin} is nested too deeply. No input has that many dimensions.`);
  if (Array.isArray(value)) return value.map((item, i) => dataOf(item, `${origin}[${i}]`, depth + 1));
  if (typeof value !== "string")
    return { origin, text: typeof value === "object" ? (value ? "{…}" : "") : String(value) };
  const characters = (): Data[] =>
    [...value].map((letter, i) => ({ origin: `${origin}[${i}]`, text: `${letter.codePointAt(0)}` }));
  return { origin, text: value.trim(), characters };
}

export function readObject(object: object, names: string[]): Map<string, Data> {
  const given = new Map<string, Data>();
  for (const [key, value] of Object.entries(object)) {
    const name = declaredAs(key, names);
    if (!name)
      invalid(
        undefined,
        `The inputs have \`${key.slice(0, 40)}\`, and the program declares ${names.join(", ")}. Remove it, or correct its name.`,
      );
    if (given.has(name)) invalid(undefined, `The inputs give \`${name}\` twice. Remove one.`);
    given.set(name, dataOf(value, name));
  }
  return given;
}

export function readJson(text: string, names: string[]): Map<string, Data> {
  let parsed: unknown;
  try {
    JSON.parse(text);
    // JSON.parse would round an integer past 2^53, so those go through as text.
    parsed = JSON.parse(
      text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
        /^-?\d{16,}$/.test(token) ? `"${token}"` : token,
      ),
    );
  } catch (error) {
    invalid(undefined, `The inputs are not valid JSON: ${(error as Error).message}.`);
  }
  if (Array.isArray(parsed))
    invalid(undefined, `JSON inputs are an object with a field for each, such as {"${names[0]}": [1, 2]}.`);
  return readObject(parsed as object, names);
}
