import { prepare } from "../checkout/prepare.js";

/** Runs and WebAssembly engines start from the server's bundle. */
export default () => prepare({ page: true });
