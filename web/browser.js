// The built page, and the browser that the tests and the benchmark open it in.

import { execFileSync } from "node:child_process";

export const PAGE = new URL("dist/gunnery.html", import.meta.url).href;
export const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
};
