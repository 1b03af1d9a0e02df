/** The options as the form holds them: as text, so that one that is half typed or wrong is kept as it is. */

import { type Options, pinnedSchema, readTypedOptions } from "#dsl";
import { columnsIn, fieldsOfFiles, filesIn, type InputFields } from "./input-fields.ts";

export type FieldName = Exclude<keyof Options, "params"> | keyof NonNullable<Options["params"]> | keyof InputFields;
export type Form = Partial<Record<FieldName, string>>;

/** Gives each as `name=value`. */
export function definitionsIn(text: string): string[] {
  return text.replace(/\s*=\s*/g, "=").match(/[^\s,;]+/g) ?? [];
}

export function optionsOfForm(form: Form): unknown {
  const filled: Form = Object.fromEntries(Object.entries(form).filter(([, text]) => text.trim() !== ""));
  const param = pinnedSchema.keyof().options.flatMap((name) => (filled[name] ? [`${name}=${filled[name]}`] : []));
  const files = filesIn(form).filter(({ text }) => text.trim() !== "");
  const column = Object.entries(columnsIn(form)).map(([name, heading]) => `${name}=${heading}`);
  return readTypedOptions({
    ...filled,
    inputs: files.length > 1 ? files : files[0]?.text,
    column: column.length > 0 ? column : undefined,
    param: param.length > 0 ? param : undefined,
    define: filled.defines ? definitionsIn(filled.defines) : undefined,
    probe: filled.probe ? true : undefined,
    counters: filled.counters ? true : undefined,
  });
}

export function formOfOptions({ params, defines = {}, inputs, columns, ...rest }: Options): Form {
  const constants = Object.entries(defines).map(([name, value]) => `${name}=${value}`);
  const given = Object.entries({
    ...rest,
    ...params,
    ...(Array.isArray(inputs)
      ? fieldsOfFiles(inputs)
      : { inputs: typeof inputs === "object" ? JSON.stringify(inputs) : inputs }),
    columns: columns && JSON.stringify(columns),
    defines: constants.length > 0 && constants,
  });
  const set = given.filter(([, value]) => value !== undefined && value !== false);
  return Object.fromEntries(set.map(([name, value]) => [name, [value].flat().join(", ")]));
}
