import { cell, expect, goTo, open, press, test } from "./page.js";

const SMALL = { rules: "board = '4x4'\nfleet = [{ name = 'Tug', length = 3 }]" };

test("a ship is moved by keys and by dragging, and turned by a click", async ({ page }) => {
  await open(page, SMALL);
  await goTo(page, "Play");
  const ship = page.getByRole("button", { name: /^Tug on/ });
  for (const key of ["Home", "ArrowUp", "ArrowUp", "ArrowUp"]) await ship.press(key);
  if ((await ship.getAttribute("aria-label")).includes("B1")) await ship.press("Enter");
  await expect(ship).toHaveAccessibleName("Tug on A1 A2 A3");
  await ship
    .locator("span")
    .first()
    .dragTo(cell(page, "B2", "Your waters"));
  await expect(ship).toHaveAccessibleName("Tug on B2 B3 B4");
  await ship.locator("span").first().click();
  await expect(ship).toHaveAccessibleName("Tug on B2 C2 D2");
});

test("ships that overlap cannot start a game", async ({ page }) => {
  await open(page, { rules: "board = '1x5'\nfleet = [2, 2]" });
  await goTo(page, "Play");
  for (const index of [0, 1]) await page.locator(".ship").nth(index).press("Home");
  await expect(page.getByRole("alert")).toContainText("overlap");
  await expect(page.getByRole("button", { name: "Start" })).toBeDisabled();
  await press(page, "Hide them well");
  await expect(page.getByRole("button", { name: "Start" })).toBeEnabled();
});

test("a game is played by hints through a reload, reviewed, and followed by the next of its match", async ({
  page,
}) => {
  await open(page, SMALL);
  await goTo(page, "Play");
  await press(page, "Start");
  const over = page.getByRole("button", { name: "Next game" });
  for (let shots = 1; shots === 1 || !(await over.count()); shots++) {
    await press(page, "Hint");
    await page.locator(".cells .suggested").click();
    if (shots === 1) await page.reload();
    await expect(page.getByRole("grid", { name: "Their waters" }).locator(".miss, .hit, .sunk")).toHaveCount(
      shots,
    );
  }
  await expect(page.getByText(/Game 1 of the match: (won 1, lost 0|won 0, lost 1)/)).toBeVisible();
  await press(page, "Review my shots");
  await expect(page.getByText("luck against skill")).toBeVisible();
  await goTo(page, "Play");
  await over.click();
  await press(page, "Start");
  await expect(page.getByText("Game 2 of the match")).toBeVisible();
});

test("a volley is fired once it is whole", async ({ page }) => {
  await open(page, { rules: "board = '5x5'\nfleet = [3, 2]\nturns = 'salvo'" });
  await goTo(page, "Play");
  await press(page, "Start");
  for (const name of ["A1", "E5"]) await cell(page, name, "Their waters").click();
  await press(page, "Fire 2 of 2");
  await expect(page.getByText(/You: A1=\w+\+E5=\w+/)).toBeVisible();
});

test("an opponent who cannot play the rules says why", async ({ page }) => {
  await open(page);
  await goTo(page, "Play");
  await page.getByLabel("The opponent shoots as").selectOption("optimal");
  await press(page, "Start");
  await expect(page.getByRole("alert")).toContainText("cannot play these rules");
});
