import { readFileSync } from "node:fs";
import { cell, expect, goTo, natively, open, press, shows, test, upload } from "./page.js";

test("drawn ships and islands become a command, and a file that the program reads alike", async ({
  page,
}, info) => {
  await open(page, { rules: "board = '5x5'\nfleet = [2]" });
  await goTo(page, "Rules");
  await cell(page, "C3", "Islands").click();
  await cell(page, "B1", "The ship's shape").click();
  await expect(page.getByLabel("On the command line")).toHaveValue(
    "gunnery run --board 5x5 --fleet XX/X. --blocked C3",
  );
  const download = page.waitForEvent("download");
  await press(page, "Save a file");
  await (await download).saveAs(info.outputPath("rules.toml"));
  expect(readFileSync(info.outputPath("rules.toml"), "utf8")).toContain('blocked = "C3"');
  await press(page, "Use these rules");
  await goTo(page, "Analyse");
  const [{ fleets }] = natively("count", "--rules", info.outputPath("rules.toml"));
  await expect(page.getByText(`${fleets} fleets remain`)).toBeVisible();
});

test("rules that cannot be played are not taken, and other rules keep their own position", async ({
  page,
}) => {
  await open(page, { shots: "A1=miss" });
  await goTo(page, "Rules");
  await page.getByRole("combobox", { name: "Rows" }).selectOption("1");
  await expect(page.getByRole("alert")).toContainText("17");
  await expect(page.getByRole("button", { name: "Use these rules" })).toBeDisabled();
  await upload(page, "Open a file", "board = '8x8'\r\ntouchng = 'none'\r\n");
  await expect(page.getByRole("alert").last()).toContainText('mine.txt, line 2: unknown key "touchng"', {
    ignoreCase: true,
  });
  await goTo(page, "Analyse");
  await page.getByRole("combobox", { name: "Rules" }).selectOption("paper");
  await shows(page, "");
  await page.getByRole("combobox", { name: "Rules" }).selectOption("classic");
  await shows(page, "A1=miss");
});

test("names stay text", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await open(page);
  await goTo(page, "Rules");
  await upload(
    page,
    "Open a file",
    `name = '${name}'\nboard = '1x3'\nfleet = [{ name = '${name}', length = 1 }]`,
  );
  await expect(page.getByRole("heading", { name })).toBeVisible();
  await goTo(page, "Analyse");
  await cell(page, "A1").click();
  await press(page, "Sunk");
  await expect(page.getByRole("button", { name: `A1=sunk:${name}` })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
});

test("the strategies are compared on the rules in the editor", async ({ page }) => {
  await open(page);
  await goTo(page, "Rules");
  await press(page, "Play 100 games with each strategy");
  await expect(page.getByRole("row", { name: "density" })).toContainText("43.6");
});
