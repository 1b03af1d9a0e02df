import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { z } from "zod";
import { reportSchema } from "./report.ts";
import { optionsSchema, runtimeSchema } from "./request.ts";

const LINK_FORMAT = 1;
/** A source at its limit with its reports fits. A fragment that inflates further is cut off here, and refused. */
const MOST_INFLATED_BYTES = 8 * 2 ** 20;

export const linkStateSchema = z.object({
  source: z.string(),
  options: optionsSchema,
  backends: z.array(z.string()).min(1),
  runtime: runtimeSchema,
  /** Claimed by whoever made the link. */
  results: z.array(reportSchema),
});

export type LinkState = z.infer<typeof linkStateSchema>;

/** The URL fragment, without `#`: the version, a dot, and deflated JSON in base64url. */
export function encodeLink(state: LinkState): string {
  const json = strToU8(JSON.stringify(state));
  if (json.length > MOST_INFLATED_BYTES) throw new Error("This is past the limit of 8 MiB for a link. Print less.");
  const base64 = btoa(strFromU8(deflateSync(json, { level: 9 }), true));
  return `v${LINK_FORMAT}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Undefined for a fragment that is no link. Throws, with a message for the user, for one that cannot be opened. */
export function decodeLink(fragment: string): LinkState | undefined {
  // A chat or a mail can add the punctuation that follows a link.
  const [, version, payload] = /^#?v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (version === undefined) return undefined;
  if (Number(version) > LINK_FORMAT)
    throw new Error("This link was made by a newer playground. Update this one to open it.");
  try {
    const deflated = strToU8(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), true);
    const json = inflateSync(deflated, { out: new Uint8Array(MOST_INFLATED_BYTES) });
    return linkStateSchema.parse(JSON.parse(strFromU8(json)));
  } catch {
    throw new Error("This link is cut short or damaged. Ask for the whole link again.");
  }
}
