/** Finds the NVIDIA card and the CUDA compiler that `--runtime gpu` needs. */

import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export interface Card {
  name: string;
  /** The engine is compiled for this architecture, such as 9.0, and with this `nvcc`. */
  capability: string;
  nvcc: string;
  nvccVersion: string;
  /** The CUDA toolkit's folder. */
  toolkit: string;
}

const PROBE_MS = 10_000;

function outputOf(program: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8", timeout: PROBE_MS });
  return status === 0 ? stdout.trim() : undefined;
}

function findNvcc(): string | undefined {
  const { PATH = "", CUDA_HOME = "/usr/local/cuda" } = process.env;
  const folders = [...PATH.split(delimiter), join(CUDA_HOME, "bin")].filter(Boolean);
  return folders.map((folder) => join(folder, "nvcc")).find(existsSync);
}

function probe(): Card | string {
  if (process.platform !== "linux") return "TFHE-rs's CUDA back end is for Linux only, so there is no GPU engine here.";
  // The engine takes the first card that CUDA shows it.
  const [first] = (process.env.CUDA_VISIBLE_DEVICES ?? "0").split(",");
  const listed = outputOf("nvidia-smi", `--id=${first}`, "--query-gpu=name,compute_cap", "--format=csv,noheader");
  const [, name, capability] = /^(.+), (\d+\.\d+)$/.exec(listed ?? "") ?? [];
  if (!name) return "The GPU engine needs an NVIDIA card and its driver, and `nvidia-smi` finds none on this machine.";
  const nvcc = findNvcc();
  const nvccVersion = nvcc && outputOf(nvcc, "--version");
  if (nvcc && nvccVersion)
    return { name, capability, nvcc, nvccVersion, toolkit: dirname(dirname(realpathSync(nvcc))) };
  return `This machine has a card (${name}), but no \`nvcc\` to build the GPU engine with. Install the CUDA toolkit, and put it on the PATH or in CUDA_HOME.`;
}

let found: Card | string | undefined;

/** Gives the card, or the reason why there can be no GPU engine. */
export function findCard(): Card | string {
  found ??= probe();
  return found;
}
