import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { messageOf, VERSION } from "#runtime";
import { backendsCommand, calibrateCommand, setupCommand } from "./engines.ts";
import { LISTINGS } from "./listings.ts";
import { withProgramFlags } from "./options.ts";
import { compileCommand, runCommand } from "./programs.ts";
import { workloadsCommand } from "./workloads.ts";

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError("A port is a number from 0 to 65535.");
  return Number(text);
}

const program = new Command("fhe-playground")
  .description("Runs one program under fully homomorphic encryption, on real libraries.")
  .version(VERSION)
  .exitOverride();

withProgramFlags(program.command("run").description("run a program encrypted, and check it against cleartext")).action(
  runCommand,
);
withProgramFlags(program.command("compile").description("show counts, parameters and an estimate, without running"))
  .addOption(new Option("--emit <what>", "print this instead").choices(LISTINGS).conflicts("csv"))
  .addOption(new Option("--after <pass>", "print the circuit or the plan as this pass leaves it").conflicts("csv"))
  .action(compileCommand);
program
  .command("backends")
  .description("list the backends and where each is ready")
  .option("--json")
  .action(backendsCommand);
program
  .command("workloads")
  .description("list the benchmark programs, or describe one")
  .argument("[id]")
  .option("--json")
  .action(workloadsCommand);
program
  .command("serve")
  .description("serve the page and the API, and build missing engines meanwhile")
  .addOption(new Option("--port <n>", "0 picks a free one").argParser(port).default(8080).env("PORT"))
  .option("--host <host>", "the address to listen on", "127.0.0.1")
  .option("--data-dir <folder>", "keep the reports of finished runs here, across restarts")
  // Fastify takes longer to load than most runs take.
  .action(async (flags) => (await import("./serve.ts")).serveCommand(flags));
program.command("setup").description("build every engine, and wait").action(setupCommand);
program
  .command("calibrate")
  .description("time each engine briefly, so that estimates fit this machine")
  .action(() => calibrateCommand());

// As in `fhe-playground compile … | head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : 1),
);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(messageOf(error));
  process.exitCode = error instanceof CommanderError ? error.exitCode && 2 : 1;
}
