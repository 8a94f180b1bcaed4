"""Pages and plots that show themselves in a notebook. The report's own code draws them."""

import base64
import html
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from ._values import File

# The figures in a row of a plot's one picture.
_COLUMNS = 2


@dataclass(frozen=True, repr=False)
class Page:
    """A page of HTML that loads nothing else: a report, or a game to step through."""

    title: str
    html: str
    #: The height of its frame in a notebook, in pixels.
    height: int

    def save(self, path: File) -> None:
        """Writes it as a file for a browser."""
        Path(path).write_text(self.html, encoding="utf-8")

    def __repr__(self) -> str:
        return f"<{self.title}: show it in a notebook, or call its save(path)>"

    def _repr_html_(self) -> str:
        # A frame keeps the page's style and script apart from the notebook's.
        style = f"width:100%;height:{self.height}px;border:0;resize:vertical"
        return (
            f'<div><iframe title="{html.escape(self.title)}" sandbox="allow-scripts" '
            f'style="{style}" srcdoc="{html.escape(self.html)}"></iframe></div>'
        )


class Figure(NamedTuple):
    """One picture of a plot."""

    kind: str
    svg: str
    caption: str
    #: What to type to see more.
    command: str | None


@dataclass(frozen=True, repr=False)
class Plot:
    """One or more figures of a report, such as the effect of each tuned option."""

    figures: Sequence[Figure]

    @property
    def svg(self) -> str:
        """All its figures as one picture, without their captions."""
        roots = [ElementTree.fromstring(it.svg) for it in self.figures]
        width, height = (
            max(int(root.attrib[side]) for root in roots)
            for side in ("width", "height")
        )
        parts = []
        for number, figure in enumerate(self.figures):
            row, column = divmod(number, _COLUMNS)
            place = f"translate({column * width} {row * height})"
            parts.append(f'<g transform="{place}">{figure.svg}</g>')
        across = width * min(len(parts), _COLUMNS)
        down = height * -(-len(parts) // _COLUMNS)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
            f'viewBox="0 0 {across} {down}">{"".join(parts)}</svg>\n'
        )

    def save(self, path: File) -> None:
        """Writes `svg` as a file."""
        if Path(path).suffix.lower() != ".svg":
            raise ValueError(f"a plot is saved as SVG: {str(path)!r} must end in .svg")
        Path(path).write_text(self.svg, encoding="utf-8")

    def __repr__(self) -> str:
        kinds = ", ".join(dict.fromkeys(it.kind for it in self.figures))
        return f"<plot of {kinds}: show it in a notebook, or call its save(path)>"

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        figures = "".join(map(_figure_html, self.figures))
        return (
            f'<div style="display:flex;flex-wrap:wrap;column-gap:1em">{figures}</div>'
        )


def as_text(text: str) -> str:
    """HTML for some text, in which a notebook finds neither markup nor a formula."""
    # Formulas are looked for in each element apart.
    escaped = html.escape(text).replace("$", "<span>$</span>")
    return escaped.replace("\\", "<span>\\</span>")


def _figure_html(figure: Figure) -> str:
    # Unlike an <svg> element, an image is also shown in a notebook that is not trusted.
    image = base64.b64encode(figure.svg.encode()).decode()
    command = f"<br><code>{as_text(figure.command)}</code>" if figure.command else ""
    return (
        f'<figure style="margin:0 0 1em;max-width:400px"><img style="width:100%" '
        f'alt="{figure.kind}" src="data:image/svg+xml;base64,{image}">'
        f"<figcaption>{as_text(figure.caption)}{command}</figcaption></figure>"
    )
