/** A form holds only text, so several files and the chosen columns are kept in it as JSON. */

import { z } from "zod";
import { type InputFile, inputFileSchema } from "#dsl";

export type InputFields = {
  /** This is the text of the only file, or what the user typed. */
  inputs?: string;
  inputsName?: string;
  /** Where there are several files, they are all here. */
  inputFiles?: string;
  columns?: string;
};

const TYPED_NAME = "the typed values";

/** A stored draft can hold anything, and one that is damaged still opens. */
function parsed<T>(schema: z.ZodType<T>, text: string | undefined): T | undefined {
  try {
    return text ? schema.parse(JSON.parse(text)) : undefined;
  } catch {
    return undefined;
  }
}

export function filesIn({ inputs, inputsName = TYPED_NAME, inputFiles }: InputFields): InputFile[] {
  return parsed(inputFileSchema.array(), inputFiles) ?? (inputs ? [{ name: inputsName, text: inputs }] : []);
}

export function columnsIn({ columns }: InputFields): Record<string, string> {
  return parsed(z.record(z.string(), z.string()), columns) ?? {};
}

export function fieldsOfFiles(files: InputFile[]): InputFields {
  if (files.length > 1) return { inputFiles: JSON.stringify(files) };
  return files[0]?.text ? { inputs: files[0].text, inputsName: files[0].name } : {};
}

/** A form is parted into the fields of its inputs and all the others. */
export function splitForm<Form extends InputFields>(form: Form): [InputFields, Omit<Form, keyof InputFields>] {
  const { inputs, inputsName, inputFiles, columns, ...rest } = form;
  const own = Object.entries({ inputs, inputsName, inputFiles, columns }).filter(([, text]) => text);
  return [Object.fromEntries(own), rest];
}
