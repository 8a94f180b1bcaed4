import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { PAGE } from "../browser.js";

export { PAGE, expect };

/** Each test also fails if the page throws, or asks for anything but itself. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on(
      "request",
      (request) => /^(blob|data):|gunnery.html/.test(request.url()) || troubles.push(request.url()),
    );
    await use(page);
    expect(troubles).toEqual([]);
  },
});

export async function open(page, fields = {}) {
  await page.goto(`${PAGE}#${String(new URLSearchParams(fields)).replaceAll("+", "%20")}`);
  await shows(page, fields.shots ?? "");
}

/** Waits for the odds and the advice after these shots. */
export function shows(page, shots) {
  return expect(page.locator("[data-shots]")).toHaveAttribute("data-shots", shots);
}

export function press(page, name) {
  return page.getByRole("main").getByRole("button", { name, exact: true }).click();
}

export function goTo(page, view) {
  return page.getByRole("navigation").getByRole("button", { name: view }).click();
}

export function cell(page, name, board = "The enemy's waters") {
  return page.getByRole("grid", { name: board }).locator(`[data-cell=${name}]`);
}

export function upload(page, label, text, encoding = "utf8") {
  const file = { name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from(text, encoding) };
  return page.getByLabel(label).setInputFiles(file);
}

/** The rows that the native program prints. `GUNNERY` is its path. */
export function natively(...words) {
  const csv = execFileSync(process.env.GUNNERY ?? "gunnery", [...words, "--format=csv"], {
    cwd: tmpdir(),
    stdio: "pipe",
  });
  const [header, ...rows] = csv
    .toString()
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  return rows.map((row) => Object.fromEntries(header.map((column, index) => [column, row[index]])));
}
