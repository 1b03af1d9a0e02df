/** Away from a terminal, progress on one subject is printed this often at most. */
export const REPEAT_MS = 5000;

/** Progress on standard error: one line that is rewritten on a terminal, and a line for each new subject elsewhere. */
export class StatusLine {
  private subject = "";
  private shownAt = 0;

  show(subject: string, detail = ""): void {
    const { stderr } = process;
    const text = `${subject}${detail && ` ${detail}`}`;
    if (stderr.isTTY) stderr.write(`\r\x1b[K${text.slice(0, stderr.columns - 1)}`);
    else if (subject === this.subject && Date.now() - this.shownAt < REPEAT_MS) return;
    else stderr.write(`${text}\n`);
    [this.subject, this.shownAt] = [subject, Date.now()];
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }

  /** A line that stays. */
  say(text: string): void {
    this.clear();
    process.stderr.write(`${text}\n`);
  }
}
