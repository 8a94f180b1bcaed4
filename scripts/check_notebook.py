#!/usr/bin/env python3
"""Executes a notebook, opens what it shows in headless Chromium, and steps through its games.

Usage: check_notebook.py NOTEBOOK [SCREENSHOT.png]
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from check_report import DESK, OFFLINE, step_through
from playwright.sync_api import Page, expect, sync_playwright


def execute(notebook: Path, scratch: Path) -> Path:
    """The notebook with its outputs, as a page of HTML."""
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    if any(cell.get("outputs") for cell in cells):
        sys.exit(f"FAIL  {notebook} has stored outputs: clear them")
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=html"]
    # The usual page would fetch these scripts.
    command += [f"--HTMLExporter.{it}_url=" for it in ("mathjax", "require_js")]
    command += ["--log-level=ERROR", "--output=shown", f"--output-dir={scratch}"]
    subprocess.run([*command, notebook], check=True)
    return scratch / "shown.html"


def inspect(page: Page, shown: Path) -> list[str]:
    """Everything that is wrong with the page."""
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(f"script: {error}"))
    page.route("http*://**", lambda route: route.abort())
    page.goto(shown.as_uri())
    images, frames = page.locator("figure img"), page.locator("iframe")
    expect(images).not_to_have_count(0)
    expect(frames).not_to_have_count(0)
    for image in images.all():
        if not image.evaluate("image => image.naturalWidth"):
            faults.append(f"the plot {image.get_attribute('alt')} is not drawn")
    for frame in frames.all():
        frame.scroll_into_view_if_needed()
        viewer = frame.content_frame.locator(".viewer")
        step_through(viewer)
        viewer.get_by_role("slider").fill("12")
        expect(viewer.locator(".scored")).to_be_visible()
    return faults


def main() -> None:
    chromium = shutil.which("chromium")
    if len(sys.argv) not in (2, 3) or chromium is None:
        sys.exit("install chromium, and give the path of a notebook")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        shown = execute(Path(sys.argv[1]), Path(scratch))
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(viewport={"width": DESK, "height": 900})
        faults = inspect(page, shown)
        for path in sys.argv[2:]:
            # A frame outside the window is not painted.
            height = page.evaluate("document.documentElement.scrollHeight")
            page.set_viewport_size({"width": DESK, "height": height})
            page.screenshot(path=path)
    if faults:
        sys.exit(f"FAIL  {sys.argv[1]}: {'; '.join(faults)}")
    print(f"pass  {sys.argv[1]}")


if __name__ == "__main__":
    main()
