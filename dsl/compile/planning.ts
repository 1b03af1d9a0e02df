/** From a circuit to the plan for one backend, or to the reason why there is none. */

import { BACKENDS, type EncryptedBackend } from "../backends/backends.ts";
import type { Circuit } from "../circuit/circuit.ts";
import { slotLayout } from "../circuit/slots.ts";
import type { Ranges } from "../clear/ranges.ts";
import type { Limits } from "../common/limits.ts";
import { Problems, Refusal, unsupported } from "../common/problem.ts";
import { planBits } from "../families/bits/planner.ts";
import type { Prediction } from "../families/levelled/noise/model.ts";
import { planLevelled } from "../families/levelled/planner.ts";
import type { Goal } from "../plan/goal.ts";
import type { Plan } from "../plan/plan.ts";
import type { Options, Runtime } from "../schemas/request.ts";

export interface Planning {
  circuit: Circuit;
  ranges: Ranges;
  /** Of reals. */
  goal: Goal | undefined;
  options: Options;
  runtime: Runtime;
  limits: Limits;
  inspects: boolean;
}

export interface Planned {
  /** The one whose nodes the plan serves: optimised, and perhaps packed. */
  circuit: Circuit;
  plan: Plan;
  prediction?: Prediction;
}

/** Looking for another backend plans the program again, so it is given a small allowance. */
const TRIAL_NODES = 100_000;

/** Why a backend cannot run programs of this kind at all. */
function mismatch({ meaning, encryptedAt }: Circuit, backend: EncryptedBackend): string | undefined {
  if (!encryptedAt) return undefined;
  if ((meaning.kind === "real") !== (backend.scheme === "ckks")) {
    return meaning.kind === "real"
      ? `${backend.title} computes on integers, and EncDouble needs CKKS.`
      : `${backend.title} computes on approximate reals, and EncInt needs exact integers.`;
  }
  if (meaning.kind !== "residue" || backend.family === "levelled") return undefined;
  return `${backend.title} computes on bits, and not modulo ${meaning.modulus}. Drop the modulus, or use a word size.`;
}

function planOn(planning: Planning, backend: EncryptedBackend, problems: Problems): Planned {
  const { circuit, ranges, goal, options, runtime, limits, inspects } = planning;
  const fault = mismatch(circuit, backend);
  if (fault) unsupported(circuit.encryptedAt, fault);
  const pinned = options.params ?? {};
  const lowering = { circuit, limits, layout: slotLayout(circuit), optimises: options.opt !== 0, inspects };
  const ignore = (names: (keyof typeof pinned)[]): void => {
    const given = names.filter((name) => pinned[name] !== undefined);
    if (given.length > 0)
      problems.warn(undefined, `${backend.title} has no ${given.join(" or ")} to pin, so that is ignored.`);
  };
  if (backend.scheme !== "ckks") ignore(["scale", "precision", "bootstrap"]);
  if (pinned.keySwitchDigits !== "auto" && !(backend.family === "levelled" && backend.traits.hybrid))
    ignore(["keySwitchDigits"]);
  if (backend.family === "levelled") {
    const bootstrapping = runtime === "native" && pinned.bootstrap !== "off" ? backend.bootstrapping : undefined;
    return planLevelled(
      { lowering, ranges, goal, backend, pinned, bootstrapping, packs: (options.opt ?? 2) === 2 },
      problems,
    );
  }
  if (pinned.security === 192 || pinned.security === 256) {
    unsupported(undefined, `${backend.title} has one parameter set here, for 128-bit security.`);
  }
  ignore(["ringDegree", "modulusChain", "depth"]);
  return { circuit, plan: planBits(lowering, ranges, backend) };
}

function canPlan(planning: Planning, backend: EncryptedBackend): boolean {
  if (mismatch(planning.circuit, backend)) return false;
  // Bootstrapped gates have no depth to run out of.
  if (backend.family !== "levelled") return ![192, 256].includes(Number(planning.options.params?.security));
  if (planning.circuit.ops.length > TRIAL_NODES) return false;
  try {
    return !planOn(
      {
        ...planning,
        options: { ...planning.options, opt: planning.options.opt === 0 ? 0 : 1 },
        limits: { ...planning.limits, nodes: TRIAL_NODES },
      },
      backend,
      new Problems(),
    ).prediction?.fault;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function alternatives(planning: Planning): string {
  const able = (runtime: Runtime): string[] =>
    BACKENDS.filter((other) => other.family !== "clear" && canPlan({ ...planning, runtime }, other)).map(
      ({ id }) => id,
    );
  const here = able(planning.runtime);
  // Only CKKS, through bootstrapping, can do more natively.
  const others =
    here.length === 0 && planning.runtime === "wasm" && planning.circuit.meaning.kind === "real"
      ? able("native")
      : here;
  if (others.length === 0) return "";
  return ` ${others === here ? "These backends" : "On the server, these backends"} can run it: ${others.join(", ")}.`;
}

export function planFor(planning: Planning, backend: EncryptedBackend, problems: Problems, suggests = true): Planned {
  try {
    return planOn(planning, backend, problems);
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== "unsupported" || !suggests) throw error;
    return unsupported(error.span, error.message + alternatives(planning));
  }
}
