// Starts a script of package.json, on a checkout that may have nothing installed yet. With no name, it only prepares.
import { prepare } from "./prepare.js";

await prepare({ page: true });
if (process.argv[2]) await import(new URL(`../../dist/server/${process.argv[2]}.js`, import.meta.url).href);
