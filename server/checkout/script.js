// Starts a script of package.json, on a checkout that may have nothing installed yet. With no name, it prepares the
// package for installing, which alone needs the library's types and its bundle for browsers.
import { buildLibrary } from "./library.js";
import { prepare, root } from "./prepare.js";

await prepare({ page: true });
if (process.argv[2]) await import(new URL(`../../dist/server/${process.argv[2]}.js`, import.meta.url).href);
else await buildLibrary(root);
