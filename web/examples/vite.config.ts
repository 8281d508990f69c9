import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  build: {
    rollupOptions: {
      input: [
        "celebrate.html",
        "gpu.html",
        "hero.html",
        "index.html",
        "live.html",
        "overlay.html",
        "mount.html",
        "react.html",
        "shot.html",
        "svelte.html",
        "water.html",
      ],
    },
  },
});
