/** These are the changes that the Inputs card makes to the program's files and chosen columns. */

import type { InputFile } from "#dsl";
import type { Program } from "../storage/records.ts";
import { documents } from "../stores/index.ts";
import { columnsIn, fieldsOfFiles, filesIn, splitForm } from "./input-fields.ts";
import { currentProgram, replaceInProgram } from "./program.ts";

function formWith(files: InputFile[], columns = columnsIn(currentProgram().form)): Program["form"] {
  const [, rest] = splitForm(currentProgram().form);
  const hasColumns = files.length > 0 && Object.keys(columns).length > 0;
  return { ...rest, ...fieldsOfFiles(files), ...(hasColumns && { columns: JSON.stringify(columns) }) };
}

export function editInputFiles(files: InputFile[]): void {
  documents.change({ form: formWith(files) });
}

/** The chosen columns stay while there is any file, since next month's has the same headings. */
export function setInputFiles(files: InputFile[]): void {
  const gone = filesIn(currentProgram().form).filter(({ text }) => files.every((file) => file.text !== text));
  if (gone.length === 0) editInputFiles(files);
  else
    replaceInProgram(
      { form: formWith(files) },
      `The inputs no longer have ${gone.map(({ name }) => name).join(", ")}.`,
    );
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
  documents.change({ form: formWith(filesIn(form), heading === "" ? others : { ...others, [input]: heading }) });
}
