import { expect, goTo, open, press, test } from "./page.js";

async function review(page, rules, shots) {
  await open(page, { rules });
  await goTo(page, "Review");
  await page.getByLabel("The game's shots").fill(shots);
  await press(page, "Review the game");
}

test("a pasted game opens at its worst shot, and can be stepped through", async ({ page }) => {
  await review(page, "board = '1x5'\nfleet = [3]", "A2=miss,A1=miss,A3=hit,A4=hit,A5=sunk");
  await expect(page.getByRole("button", { name: "2. A1 (+1.0)" })).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("row", { name: "The game took" })).toContainText("5.0");
  await press(page, "Forward");
  await expect(page.getByRole("heading", { name: "Shot 3: A3=hit" })).toBeVisible();
  await expect(page.locator(".cells .miss")).toHaveCount(2);
});

test("a long review shows its progress and can be cancelled, and a bad game is refused", async ({ page }) => {
  await review(
    page,
    "russian",
    Array.from({ length: 20 }, (_, shot) => `${"AJ"[shot % 2]}${(shot >> 1) + 1}=miss`).join(),
  );
  await expect(page.getByRole("progressbar")).toBeVisible();
  await press(page, "Cancel");
  await expect(page.getByText("Grading the shots was cancelled")).toBeVisible();
  await page.getByLabel("The game's shots").fill("A1=hit,A2=miss,B1=miss");
  await press(page, "Review the game");
  await expect(page.getByRole("alert")).toContainText("No fleet explains shot 3");
});
