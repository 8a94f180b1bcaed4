// What a person has entered is never lost unasked.

import { PAGE, cell, expect, goTo, open, press, shows, test, upload } from "./page.js";

test("a second tab does not save over the first one's work", async ({ page, context }) => {
  await open(page);
  const other = await context.newPage();
  await open(other, { rules: "paper" });
  await cell(page, "A1").click();
  await press(page, "Miss");
  await shows(page, "A1=miss");
  await goTo(other, "Rules");
  await other.close();
  await page.reload();
  await page.getByRole("combobox", { name: "Rules" }).selectOption("classic");
  await goTo(page, "Analyse");
  await shows(page, "A1=miss");
});

test("a link shows what its sender saw, and a learnt prior outlives it", async ({ page }) => {
  await open(page);
  await page.getByText("Opponent:").click();
  await upload(page, "Open past boards", "A1-A5 C1-F1 J1-J3 J8-J10 A9-A10\n".repeat(20));
  await expect(page.getByText("Opponent: mine.txt")).toBeVisible();
  await page.goto(`${PAGE}#shots=E5=miss`);
  await expect(page.getByText("Opponent: any fleet")).toBeVisible();
  await press(page, "As in mine.txt");
  await expect(page.getByText("Opponent: mine.txt")).toBeVisible();
});

test("half a volley and edits of the rules survive a reload", async ({ page }) => {
  await page.goto(`${PAGE}#rules=salvo-hidden&shots=A1=miss+A2=miss`);
  await shows(page, "A1=miss+A2=miss");
  await press(page, "Miss");
  await expect(page.getByText("1 of 2 shots")).toBeVisible();
  await goTo(page, "Rules");
  await cell(page, "C3", "Islands").click();
  await page.reload();
  await expect(page.getByLabel("On the command line")).toHaveValue(/--blocked C3/);
  await goTo(page, "Analyse");
  await expect(page.getByText("1 of 2 shots")).toBeVisible();
});

test("no other cell is marked while a sinking waits for its name", async ({ page }) => {
  await open(page, { shots: "A1=hit,A2=hit" });
  await cell(page, "A3").click();
  await page.keyboard.press("s");
  await expect(page.getByText("Which?")).toBeVisible();
  await cell(page, "F6").click();
  for (const key of ["m", "1"]) await page.keyboard.press(key);
  await shows(page, "A1=hit,A2=hit,A3=sunk:Cruiser");
});

test("a match goes on if the opponent is changed back, and the focus stays in the page", async ({ page }) => {
  page.on("dialog", (dialog) => dialog.accept());
  await open(page, { rules: "board = '4x4'\nfleet = [3]" });
  await goTo(page, "Play");
  await press(page, "Start");
  await expect(page.getByRole("main")).toBeFocused();
  await press(page, "Resign");
  for (const isOn of [false, true]) await page.getByLabel("It may learn").setChecked(isOn);
  await press(page, "Start");
  await expect(page.getByText("Game 2 of the match: won 0, lost 1")).toBeVisible();
});
