// In WebAssembly `usize` has 32 bits, which must change no game and no count.

import { readFileSync } from "node:fs";
import { expect, natively, open, test } from "./page.js";

const [[, ...presets], ...signatures] = readFileSync(
  new URL("../../strategies/tests/signatures.tsv", import.meta.url),
  "utf8",
)
  .trim()
  .split("\n")
  .map((row) => row.split("\t"));

async function ask(page, request) {
  const { value, error } = await page
    .workers()[0]
    .evaluate((text) => globalThis.reply(text), JSON.stringify(request));
  expect(error).toBeUndefined();
  return value;
}

const asFile = (settings) =>
  Object.entries(settings)
    .map(([key, value]) => `${key} = "${value}"`)
    .join("\n");
const asFlags = (settings) =>
  Object.entries(settings).map(([key, value]) => `--${key === "preset" ? "rules" : key}=${value}`);

presets.forEach((rules, column) => {
  test(`every strategy plays its pinned games on ${rules}`, async ({ page }) => {
    await open(page);
    for (const [strategy, ...totals] of signatures) {
      expect(await ask(page, { ask: "signature", rules, strategy }), strategy).toBe(Number(totals[column]));
    }
  });
});

for (const [settings, strategies] of [
  [{ board: "3x4", fleet: "3,2" }, "optimal robust admiral2"],
  [
    { board: "7x7", fleet: "X./X./XX,HXX,2", flips: true, blocked: "A1,C3", wrecks: "shown" },
    "density exact admiral2",
  ],
  [{ board: "13x14", fleet: "6,4,2", touching: "corners", turns: "salvo" }, "exact admiral admiral2"],
  [{ board: "20x26", fleet: "9,5" }, "parity:smart=true density admiral2:effort=0"],
]) {
  test(`they play the program's games on ${settings.board}`, async ({ page }, { outputDir }) => {
    await open(page);
    for (const row of natively(
      "run",
      ...strategies.split(" "),
      ...asFlags(settings),
      "--games=100",
      `--out=${outputDir}`,
    )) {
      const total = await ask(page, { ask: "signature", rules: asFile(settings), strategy: row.strategy });
      expect(total, row.strategy).toBe(Math.round(100 * row.mean));
    }
  });
}

test("the counts and the odds are the program's", async ({ page }) => {
  await open(page);
  for (const [settings, shots] of [
    ...presets.map((preset) => [{ preset }, ""]),
    [{ preset: "classic" }, "E5=miss,C4=hit,C5=hit,C6=sunk:Cruiser"],
    [{ board: "26x26" }, ""],
    [{ board: "14x14", touching: "corners" }, "A1=miss"],
    [{ board: "5x26", fleet: "3,3,2,2,2,2,2,2,1,1,1,1,1,1,1,1", touching: "none" }, ""],
  ]) {
    const odds = await ask(page, {
      ask: "odds",
      rules: asFile(settings),
      shots,
      ship: null,
      effort: "unlimited",
    });
    const words = [...asFlags(settings), `--shots=${shots}`];
    expect(odds.fleets.replaceAll(",", ""), words.join(" ")).toBe(natively("count", ...words)[0].fleets);
    natively("heatmap", ...words).forEach((row, cell) =>
      expect(odds.chances[cell]).toBeCloseTo(Number(row.probability), 5),
    );
  }
});

test("a review's grades are the program's", async ({ page }) => {
  await open(page);
  const shots = "A1=miss,E5=hit,J10=miss";
  const { steps } = await ask(page, { ask: "review", rules: "classic", shots });
  const grades = natively("review", `--shots=${shots}`).map((row) => row.shots_lost);
  expect(steps.map(({ lost }) => lost.mean.toFixed(4))).toEqual(grades);
});
