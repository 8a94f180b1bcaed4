"""The table that `heatmap` returns. Importing it imports pandas."""

from typing import ClassVar

import pandas as pd

from ._drawings import Plot

_SHOWN_CELLS = 5


class Heatmap(pd.DataFrame):
    """A DataFrame that a notebook draws as a board. Any table made from it is a plain one."""

    _metadata: ClassVar[list[str]] = ["drawing"]
    #: The board, shaded by the chance of a ship, and another for heads if there are any.
    drawing: Plot

    def _repr_html_(self) -> str:
        table = self.to_html(border=0, max_rows=_SHOWN_CELLS, show_dimensions=True)
        return self.drawing._repr_html_() + table
