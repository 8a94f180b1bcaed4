import { renameSync } from "node:fs";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const named = { name: "named", closeBundle: () => renameSync("dist/index.html", "dist/gunnery.html") };

export default defineConfig({
  assetsInclude: ["**/*.gz"],
  build: { modulePreload: false },
  plugins: [viteSingleFile(), named],
});
