import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const rolldownOptions = { checks: { bundlerTimings: false } };

export default defineConfig({
  root: fileURLToPath(new URL("web", import.meta.url)),
  // Relative addresses, so that the page also works under a proxy's path.
  base: "./",
  plugins: [react()],
  logLevel: "warn",
  worker: { format: "es", rolldownOptions },
  // Monaco is one large chunk, which loads after the rest of the page is drawn.
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 4096,
    rolldownOptions,
  },
});
