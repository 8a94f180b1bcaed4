import AxeBuilder from "@axe-core/playwright";
import { cell, expect, goTo, open, press, test } from "./page.js";

async function check(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const [colorScheme, width] of [
  ["light", 1200],
  ["dark", 360],
]) {
  test(`every view passes axe and fits ${width} pixels, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await open(page, { shots: "A1=miss,E5=hit,E6=sunk:Destroyer,C3=hit" });
    for (const name of ["Shots as text", "Opponent:"]) await page.getByText(name).click();
    await check(page);
    await press(page, "Review");
    await expect(page.getByText("luck against skill")).toBeVisible();
    await check(page);
    await goTo(page, "Play");
    await expect(page.locator(".ship")).toHaveCount(5);
    await check(page);
    await press(page, "Start");
    await cell(page, "A1", "Their waters").press("Enter");
    await expect(page.getByText("You: A1=")).toBeVisible();
    await check(page);
    await goTo(page, "Rules");
    await check(page);
  });
}

test("the largest board scrolls within a phone's page", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await open(page, { rules: "board = '26x26'\nfleet = [5]" });
  await check(page);
});
