import { createHash } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Step } from "./cache.ts";
import { cppToolchain, toolOf } from "./toolchains.ts";

/**
 * `pip download` would run a source archive's setup script, with unpinned build dependencies. This asks the
 * (pinned) pip for the one file instead, so its index, proxy and certificate settings still apply.
 */
const DOWNLOAD = `
import sys
from pip._internal.commands import create_command
project, filename, destination, *flags = sys.argv[1:]
command = create_command("download")
options, _ = command.parse_args(flags)
with command.main_context():
    from pip._internal.cli.cmdoptions import make_target_python
    session = command.get_default_session(options)
    finder = command._build_package_finder(options, session, make_target_python(options), ignore_requires_python=True)
    links = [found.link for found in finder.find_all_candidates(project) if found.link.filename == filename]
    if not links:
        sys.exit(f"pip's index does not offer {filename}")
    response = session.get(links[0].url_without_fragment, headers={"Accept-Encoding": "identity"})
    response.raise_for_status()
    open(destination, "wb").write(response.content)
`;

export interface PythonPackage {
  project: string;
  filename: string;
  sha256: string;
  /** The folders to unpack. */
  folders: string[];
  /** Flags that make pip consider a wheel for another Python or platform than its own. */
  pipFlags?: string[];
}

/** Folders out of a source archive or wheel on PyPI. None of the package's code runs. */
export function pythonPackage(name: string, title: string, wanted: PythonPackage): Step {
  return {
    name,
    activity: `Downloading ${title}`,
    settings: wanted,
    needs: [cppToolchain],
    async build(directory, shell) {
      const { project, filename, sha256, folders, pipFlags = [] } = wanted;
      const archive = join(directory, filename);
      await shell.run(toolOf(cppToolchain, "python"), ["-I", "-c", DOWNLOAD, project, filename, archive, ...pipFlags]);
      const found = createHash("sha256")
        .update(await readFile(archive))
        .digest("hex");
      if (found !== sha256) throw new Error(`${filename} has SHA-256 ${found}, where ${sha256} is pinned.`);
      await shell.run(toolOf(cppToolchain, "cmake"), ["-E", "tar", "xf", archive, "--", ...folders], {
        cwd: directory,
      });
      await rm(archive);
    },
  };
}
