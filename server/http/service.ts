import type { EngineBuilder } from "../engines/builder.ts";
import type { Programs } from "../private/programs.ts";
import type { Queue, QueueParts } from "../queue/queue.ts";
import type { Rooms } from "../rooms/rooms.ts";
import type { LinkStore } from "../store/links.ts";

/** How the operator lets the server be reached. */
export interface Access {
  /** The address that it listens on. */
  host: string;
  /** Further names by which it may be asked for. */
  allowHost: string[];
  /** Proxies whose X-Forwarded-For is believed. */
  trustProxy?: string | undefined;
  token?: string | undefined;
}

/** This is all that the routes work with. */
export interface Service extends QueueParts {
  queue: Queue;
  programs: Programs;
  rooms: Rooms;
  links: LinkStore;
  builder: EngineBuilder;
  access: Access;
}

declare module "fastify" {
  interface FastifyContextConfig {
    /** The refusal of a body past the route's limit. */
    tooLarge?: string;
    /** Its body is keys or ciphertexts, which can take a slow link long. */
    isUpload?: boolean;
    /** A room's id, or its own token, takes the place of the server's access token. */
    needsNoToken?: boolean;
  }
}
