// Starts a script of package.json, on a checkout that may have nothing installed yet.
import { prepare } from "./prepare.js";

await prepare({ page: true });
await import(new URL(`../../dist/server/${process.argv[2]}.js`, import.meta.url).href);
