/** These are the changes that the Inputs card makes to the program's files and chosen columns. */

import type { InputFile } from "#dsl";
import { documents } from "../stores/index.ts";
import { columnsIn, fieldsOfFiles, filesIn, splitForm } from "./input-fields.ts";
import { currentProgram } from "./program.ts";

function change(files: InputFile[], columns: Record<string, string>): void {
  const [, rest] = splitForm(currentProgram().form);
  const hasColumns = files.length > 0 && Object.keys(columns).length > 0;
  documents.change({
    form: { ...rest, ...fieldsOfFiles(files), ...(hasColumns && { columns: JSON.stringify(columns) }) },
  });
}

/** The chosen columns stay while there is any file, since next month's has the same headings. */
export function setInputFiles(files: InputFile[]): void {
  change(files, columnsIn(currentProgram().form));
}

/** A file replaces an earlier one of its name. */
export function addInputFiles(added: InputFile[]): void {
  const kept = filesIn(currentProgram().form).filter(({ name }) => !added.some((file) => file.name === name));
  setInputFiles([...kept, ...added]);
}

/** With an empty heading, the input goes back to the column of its own name. */
export function chooseColumn(input: string, heading: string): void {
  const { form } = currentProgram();
  const { [input]: _, ...others } = columnsIn(form);
  change(filesIn(form), heading === "" ? others : { ...others, [input]: heading });
}
