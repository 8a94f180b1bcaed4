"""A result's main figures as a table for a paper: in LaTeX, Markdown or HTML."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ._drawings import as_text

_LATEX = {
    **{it: "\\" + it for it in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    # At the start of a row, these would be taken for part of the line break before it.
    "[": "{[}",
    "*": "{*}",
}


@dataclass(frozen=True, repr=False)
class PaperTable:
    """The main figures of a result, rounded as far as their intervals warrant."""

    caption: str
    #: For each column: its heading, whether it holds figures, and its cells.
    columns: Sequence[tuple[str, bool, Sequence[str]]]

    def to_latex(self) -> str:
        """A `table` with its caption. It needs the package `booktabs`."""
        rows = self._rows(_latex, lambda figure: figure.replace("-", "$-$"))
        header, *body = (" & ".join(row) + r" \\" for row in rows)
        alignment = "".join(self._for_each_column("l", "r"))
        lines = [
            *(r"\begin{table}", r"\centering", rf"\caption{{{_latex(self.caption)}}}"),
            *(rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", header, r"\midrule"),
            *(*body, r"\bottomrule", r"\end{tabular}", r"\end{table}"),
        ]
        return "\n".join(lines) + "\n"

    def to_markdown(self) -> str:
        """A table, and then its caption."""
        header, *body = self._rows(_markdown, str)
        rows = [header, self._for_each_column(":--", "--:"), *body]
        lines = [f"| {' | '.join(row)} |\n" for row in rows]
        return f"{''.join(lines)}\n{_markdown(self.caption)}\n"

    def __repr__(self) -> str:
        rows = self._rows(str, str)
        widths = [max(map(len, column)) for column in zip(*rows)]
        formats = list(map("{}{}".format, self._for_each_column("<", ">"), widths))
        lines = ["  ".join(map(format, row, formats)).rstrip() for row in rows]
        return "\n".join([*lines, "", self.caption])

    def _repr_html_(self) -> str:
        def line(row: Sequence[str], tag: str) -> str:
            cells = zip(row, self._for_each_column("left", "right"))
            parts = (f'<{tag} style="text-align:{to}">{it}</{tag}>' for it, to in cells)
            return f"<tr>{''.join(parts)}</tr>"

        header, *body = self._rows(as_text, str)
        rows = "".join(line(row, "td") for row in body)
        return (
            f"<table><thead>{line(header, 'th')}</thead><tbody>{rows}</tbody></table>"
            f"<p>{as_text(self.caption)}</p>"
        )

    def _for_each_column(self, of_text: str, of_figures: str) -> list[str]:
        return [
            of_figures if is_figure else of_text for _, is_figure, _ in self.columns
        ]

    def _rows(
        self, text: Callable[[str], str], figure: Callable[[str], str]
    ) -> list[Sequence[str]]:
        """The header and then each row, with text and figures each spelt in their way."""
        columns = (
            [text(heading), *map(figure if is_figure else text, cells)]
            for heading, is_figure, cells in self.columns
        )
        return list(zip(*columns))


def _latex(text: str) -> str:
    escaped = "".join(_LATEX.get(it, it) for it in text)
    # Two hyphens would become a dash.
    return re.sub("-(?=-)", "-{}", escaped)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~]", r"\\\g<0>", text)
