import { PAGE, cell, expect, open, press, shows, test, upload } from "./page.js";

const EDGES = "A1-A5 C1-F1 J1-J3 J8-J10 A9-A10\r\nJ4-J8 A2-A5 C10-E10 D1-F1 H1-I1\r\n";

test("one key answers the suggested cell, and undo and redo go back and forth", async ({ page }) => {
  await open(page);
  await expect(page.getByText("30,093,975,536 fleets remain")).toBeVisible();
  const suggested = await page.locator(".cells .suggested").getAttribute("data-cell");
  await page.keyboard.press("m");
  await shows(page, `${suggested}=miss`);
  await page.keyboard.press("Control+z");
  await shows(page, "");
  await page.keyboard.press("r");
  await shows(page, `${suggested}=miss`);
});

test("the arrows choose another cell, and a sinking asks which ship only if that is open", async ({
  page,
}) => {
  await open(page, { shots: "A1=hit,A2=hit" });
  await cell(page, "B4").click();
  for (const key of ["ArrowUp", "ArrowLeft", "s"]) await page.keyboard.press(key);
  await expect(page.getByRole("group", { name: "Which was it?" }).getByRole("button")).toHaveCount(3);
  await page.keyboard.press("2");
  await shows(page, "A1=hit,A2=hit,A3=sunk:Submarine");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a volley is marked by taps", async ({ page }) => {
    await open(page, { rules: "salvo-hidden" });
    for (const [index, name] of ["A1", "B2"].entries()) {
      await cell(page, name).tap();
      await page.getByRole("button", { name: "Miss" }).tap();
      await expect(page.getByText(`${index + 1} of 5 shots`)).toBeVisible();
    }
    await press(page, "End it here");
    await shows(page, "A1=miss+B2=miss");
  });
});

test("an impossible answer is explained, and loses nothing", async ({ page }) => {
  await open(page, { shots: "A1=hit,A2=miss" });
  await cell(page, "B1").click();
  await press(page, "Miss");
  await expect(page.getByRole("alert")).toContainText("No fleet explains shot 3, B1=miss");
  await shows(page, "A1=hit,A2=miss");
});

test("the text of the shots is read and written, with its command", async ({ page }) => {
  await open(page, { rules: "paper" });
  await page.getByText("Shots as text").click();
  await page.getByRole("textbox", { name: "Shots", exact: true }).fill("e5=m, Z9=hit");
  await press(page, "Set the board");
  await expect(page.getByRole("alert")).toContainText("Z9 is off the 8x8 board");
  await page.getByRole("textbox", { name: "Shots", exact: true }).fill("e5=m, c4=H");
  await press(page, "Set the board");
  await expect(page.getByLabel("On the command line")).toHaveValue(
    "gunnery heatmap --rules paper --shots E5=miss,C4=hit",
  );
});

test("the odds of one ship are its own", async ({ page }) => {
  await open(page, { rules: "board = '1x4'\nfleet = [2, 1]" });
  await page.getByLabel("Odds of").selectOption({ label: "2" });
  await expect(cell(page, "A2")).toHaveAccessibleName(/^A2, 66.7%/);
});

test("past boards, as Windows saves them, move the odds to the edges", async ({ page }) => {
  await open(page);
  await expect(cell(page, "A1")).toHaveText("8");
  await page.getByText("Opponent:").click();
  await upload(page, "Open past boards", `\ufeff${EDGES.repeat(10)}`, "utf16le");
  await expect(page.getByText(/The opponent .*same boards.*read 20 fleets/)).toBeVisible();
  await expect(cell(page, "A1")).toHaveText(/^[3-6]\d$/);
});

test("crowded odds are labelled as an estimate while a count that can be cancelled goes on", async ({
  page,
}) => {
  await open(page, { rules: "preset = 'russian'\nboard = '14x14'" });
  await expect(page.getByText("These odds are an estimate")).toBeVisible();
  await press(page, "Count exactly, however long it takes");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /./);
  await press(page, "Cancel");
  await expect(page.getByText("Counting the fleets was cancelled")).toBeVisible();
  await cell(page, "A1").click();
  await page.keyboard.press("m");
  await shows(page, "A1=miss");
});

test("a reload keeps the position, and its link opens it elsewhere", async ({ page, browser }) => {
  await open(page, { rules: "board = '6x7'\nfleet = [3]", shots: "A1=miss" });
  await cell(page, "C3").click();
  await page.keyboard.press("h");
  await shows(page, "A1=miss,C3=hit");
  await page.reload();
  await shows(page, "A1=miss,C3=hit");
  const [link, other] = [
    await page.getByLabel("Link to this position").inputValue(),
    await browser.newPage(),
  ];
  await other.goto(link);
  await shows(other, "A1=miss,C3=hit");
  await expect(other.getByRole("gridcell")).toHaveCount(42);

  await page.goto(link.slice(0, link.lastIndexOf("%2C")));
  await expect(page.getByRole("alert")).toContainText(
    "The link is damaged, so nothing has changed: part of it",
  );
  await shows(page, "A1=miss,C3=hit");
});

test("a link to impossible shots, and damaged storage, are named", async ({ page }) => {
  await page.goto(`${PAGE}#shots=A1=sunk:Carrier`);
  await expect(page.getByRole("alert")).toContainText("no fleet explains shot 1");
  await page.evaluate(() => localStorage.setItem("gunnery", '{"view":"Analyse","desks":[7]}'));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("The saved state is damaged");
  await shows(page, "");
});
