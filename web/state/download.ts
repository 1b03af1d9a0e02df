import { EXPORT_FORMATS, type ExportName } from "#dsl";
import { type Result, reportsOf } from "./results.ts";

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The same text as the command line prints with the flag of that name. */
export function exportResults(results: Result[], format: ExportName): void {
  const { extension, write } = EXPORT_FORMATS[format];
  download(`results.${extension}`, `${write(reportsOf(results))}\n`);
}

export function chooseFiles(accept: string, use: (files: File[]) => unknown, multiple = true): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  input.onchange = () => input.files?.length && use([...input.files]);
  input.click();
}

export function chooseFile(accept: string, use: (file: File) => unknown): void {
  chooseFiles(accept, ([file]) => use(file), false);
}
