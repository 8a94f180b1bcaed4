#!/usr/bin/env python3
"""Opens reports in headless Chromium, and steps through every game in them.

Usage: check_report.py PATH_TO_GUNNERY
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Locator, expect, sync_playwright

EXPERIMENTS = {
    "run": "run --games=500",
    "wide": "compare parity density --board=26x26 --games=20",
    "duels": "tournament density parity:smart=true@clustered --rules=salvo --games=20",
}
PHONE, DESK = 360, 1200
OFFLINE = ["--disable-background-networking", "--disable-quic", "--disable-gpu"]
SHIP_CELLS = 17


def step_through(viewer: Locator) -> None:
    """Plays the chosen game forwards, backwards and to its end."""
    status, marks = viewer.get_by_role("status"), viewer.locator(".hit, .miss")

    def press(name: str) -> None:
        viewer.get_by_role("button", name=name).click()

    press("Start")
    expect(marks).to_have_count(0)
    press("Next")
    press("Next")
    expect(status).to_contain_text(" 2 of ")
    press("Back")
    expect(status).to_contain_text(" 1 of ")
    expect(marks).not_to_have_count(0)
    press("End")
    hits = [board.locator(".hit").count() for board in viewer.locator(".board").all()]
    if hits.count(SHIP_CELLS) != 1:
        sys.exit(f"FAIL  one fleet should be sunk at the end, but the hits are {hits}")


def inspect(browser: Browser, report: Path, width: int) -> list[str]:
    """Everything that is wrong with a page at one width."""
    faults: list[str] = []
    page = browser.new_page(
        viewport={"width": width, "height": 800},
        color_scheme="dark" if width == PHONE else "light",
    )
    requests: list[str] = []
    page.on("console", lambda message: faults.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: faults.append(f"script: {error}"))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())

    expect(page.locator(".viewer option")).not_to_have_count(0)
    for viewer in page.locator(".viewer").all():
        for index in range(viewer.locator("option").count()):
            viewer.locator("select").select_option(index=index)
            step_through(viewer)
    if page.evaluate("document.documentElement.scrollWidth") > width:
        faults.append("the page is wider than the window")
    page.close()
    return faults + [f"it loads {url}" for url in requests if url != report.as_uri()]


def write_reports(gunnery: Path, scratch: Path) -> list[Path]:
    """A report of each experiment, and one of them all."""
    lines = [f"{line} --out={name}" for name, line in EXPERIMENTS.items()]
    lines += [f"report {name}" for name in EXPERIMENTS]
    lines += [f"report {' '.join(EXPERIMENTS)} --out=all"]
    for line in lines:
        command = [str(gunnery), *line.split()]
        subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    return [scratch / name / "report.html" for name in [*EXPERIMENTS, "all"]]


def main() -> None:
    chromium = shutil.which("chromium")
    if len(sys.argv) != 2 or chromium is None:
        sys.exit("install chromium, and give the path of the gunnery program")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        for report in write_reports(Path(sys.argv[1]).resolve(), Path(scratch)):
            for width in (PHONE, DESK):
                what = f"{report.parent.name}, {width} pixels wide"
                if faults := inspect(browser, report, width):
                    sys.exit(f"FAIL  {what}: {'; '.join(faults)}")
                print(f"pass  {what}")


if __name__ == "__main__":
    main()
