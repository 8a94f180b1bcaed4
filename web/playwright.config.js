import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./browser.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: LAUNCH, actionTimeout: 60_000 },
});
