import { type Cursor, GIVE_UP } from "./cursor.ts";

const OPENS_STATEMENT = ["if", "while", "for", "return", "break", "continue", "const"];

/** Runs `parse`. After a syntax error, skips to the next statement, so that one error does not hide the next. */
export function recovering<T>(cursor: Cursor, parse: () => T): T | undefined {
  const from = cursor.position;
  try {
    return parse();
  } catch (error) {
    if (error !== GIVE_UP) throw error;
  }
  const failedAt = cursor.position;
  cursor.position = from;
  // A list's braces are part of the statement. Any other brace opens or closes a block.
  for (let lists = 0; !cursor.atEnd; ) {
    const opensList = cursor.at("{") && (lists > 0 || ["=", "(", ","].includes(cursor.previous.text));
    const closesList = cursor.at("}") && lists > 0;
    const atBlock = (cursor.at("{") && !opensList) || (cursor.at("}") && !closesList);
    const atStatement = cursor.peek().startsLine && (OPENS_STATEMENT.includes(cursor.peek().text) || cursor.atName());
    const free = cursor.position >= failedAt && cursor.position > from;
    if (free && (atBlock || (atStatement && lists === 0))) break;
    lists += Number(opensList) - Number(closesList);
    if (cursor.take().text === ";" && cursor.position > failedAt) break;
  }
  return undefined;
}
