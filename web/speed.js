// Times the built page in headless Chromium. Run it with nothing else running.

import { chromium } from "@playwright/test";
import { statSync } from "node:fs";
import { LAUNCH, PAGE } from "./browser.js";

const OPENINGS = 15;
const FLEETS = [
  "A1-A5 C3-F3 H2-H4 E7-G7 J9-J10",
  "B10-F10 J1-J4 D4-D6 A1-C1 G6-H6",
  "A6-A10 G1-J1 J5-J7 A1-A3 F10-G10",
  "E3-E7 F4-F7 D5-D7 G3-I3 B9-B10",
];
const NAMES = ["Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"];

/** Runs in the page. It notes when new odds and advice have been drawn. */
function watch() {
  window.drawn = Promise.withResolvers();
  const onChange = ([{ target }]) => {
    const { resolve } = window.drawn;
    if (target.dataset.shots !== undefined)
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  };
  new MutationObserver((all) => onChange(all.slice(-1))).observe(document, {
    subtree: true,
    attributeFilter: ["data-shots"],
  });
  addEventListener("keydown", ({ timeStamp }) => (window.pressedAt = timeStamp), true);
}

function cells(ends) {
  const [[top, left], [bottom, right]] = ends
    .split("-")
    .map((cell) => [cell.charCodeAt(0), Number(cell.slice(1))]);
  const name = (_, step) => String.fromCharCode(Math.min(top + step, bottom)) + Math.min(left + step, right);
  return Array.from({ length: bottom - top + right - left + 1 }, name);
}

/** Follows the advice, and gives the milliseconds from each answer to the next advice. */
async function play(page, fleet) {
  const [ships, times] = [fleet.split(" ").map((ends) => new Set(cells(ends))), []];
  for (;;) {
    const cell = await page.locator(".answers strong").innerText();
    const struck = ships.findIndex((ship) => ship.delete(cell));
    if (ships.every((ship) => ship.size === 0)) return times;
    await page.evaluate(() => void (window.drawn = Promise.withResolvers()));
    await page.keyboard.press(struck < 0 ? "m" : ships[struck].size ? "h" : "s");
    if (struck >= 0 && !ships[struck].size) {
      const choice = page.locator(".choices button", { hasText: NAMES[struck] });
      await choice.or(page.locator(".moves button", { hasText: NAMES[struck] })).waitFor();
      if (await choice.count()) await page.keyboard.press(await choice.locator("kbd").innerText());
    }
    times.push(await page.evaluate(async () => (await window.drawn.promise) - window.pressedAt));
  }
}

const browser = await chromium.launch(LAUNCH);
const [openings, answers] = [[], []];
for (let round = 0; round < OPENINGS; round++) {
  const page = await browser.newPage();
  await page.addInitScript(watch);
  await page.goto(PAGE);
  openings.push(await page.evaluate(() => window.drawn.promise));
  if (FLEETS[round]) answers.push(...(await play(page, FLEETS[round])));
  await page.close();
}
await browser.close();

const spread = (times) => {
  times.sort((one, other) => one - other);
  return `${times[times.length >> 1].toFixed(0)} ms at the median of ${times.length}, and ${times.at(-1).toFixed(0)} ms at worst`;
};
console.log(`| The file | ${(statSync(new URL(PAGE)).size / 1e6).toFixed(1)} MB |`);
console.log(`| From opening to the first odds and advice | ${spread(openings)} |`);
console.log(`| From an answer to new odds and advice | ${spread(answers)} |`);
