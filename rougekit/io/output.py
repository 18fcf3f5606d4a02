"""What every result can do, and how one is written where the output options say."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeVar

from rougekit.errors import RougekitError, some_of
from rougekit.files import FilePath, extension
from rougekit.io.json_output import json_text
from rougekit.io.sheets import Sheet, render_sheet
from rougekit.writing import Chunks, write_text

Row = TypeVar("Row")
Style = Literal["table", "json", "csv", "markdown", "latex", "xlsx", "parquet"]
STYLE_OF_EXTENSION = {"md": "markdown", "tex": "latex"} | {
    name: name for name in ("json", "csv", "xlsx", "parquet")
}
UNWRITTEN_EXTENSIONS = ("xls", "ods", "tsv", "jsonl", "arrow", "docx", "pdf", "pyr", "pan")
FLAT_STYLES = ("csv", "xlsx", "parquet")  # a plain value in each cell, for programs


class Result:
    """It prints as its table, shows as one in a notebook, and converts to a DataFrame."""

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        """Its rows and cells. For "csv" they are flat."""
        raise NotImplementedError

    def document(self) -> Any:
        """For JSON; None if that is just the rows."""
        return None

    def rendered(self, style: str = "table", digits: int = 4) -> Iterator[str]:
        if style == "json" and (document := self.document()) is not None:
            return iter([json_text(document), "\n"])
        return render_sheet(self.sheet("csv" if style == "json" else style, digits), style, digits)

    def to_pandas(self) -> Any:
        """The rows and columns of its CSV. It needs pandas."""
        try:
            import pandas
        except ImportError:
            raise RougekitError("to_pandas() needs pandas; run pip install pandas") from None
        sheet = self.sheet("csv")
        frame = pandas.DataFrame(list(map(list, sheet.rows)), columns=list(sheet.header))
        frame.attrs = sheet.about
        return frame

    def __str__(self) -> str:
        return "".join(self.rendered()).rstrip("\n")

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return "".join(render_sheet(self.sheet(), "html"))


class SheetResult(Result):
    """A result that has the same rows in every format."""

    def __init__(self, sheet: Sheet, document: Any = None) -> None:
        self._sheet, self._document = sheet, document

    def sheet(self, style: str = "table", digits: int = 4) -> Sheet:
        return self._sheet

    def document(self) -> Any:
        return self._document


def only_row(rows: Sequence[Row], **wanted: str | None) -> Row:
    """The row with these values. One may be None where the rows that are left agree on it."""
    for key, value in wanted.items():
        known = list(dict.fromkeys(getattr(row, key) for row in rows))
        if value not in known and (value is not None or len(known) > 1):
            raise RougekitError(f"the {key} must be one of {some_of(known, 12)}")
        rows = [row for row in rows if value in (None, getattr(row, key))]
    return rows[0]


def chosen_style(style: str | None, output: FilePath | None) -> str:
    if style is None and extension(output or "") in UNWRITTEN_EXTENSIONS:
        raise RougekitError(
            f"{output} would hold plain text; end the name in .csv, .json, .xlsx, .parquet, .md,"
            " .tex or .txt"
        )
    return style or STYLE_OF_EXTENSION.get(extension(output or ""), "table")


def chunks_of(result: Result, style: str, digits: int = 4) -> Chunks:
    if style == "xlsx":
        from rougekit.io.workbooks import workbook_bytes as packed
    elif style == "parquet":
        from rougekit.io.arrow import parquet_bytes as packed
    else:
        return result.rendered(style, digits)
    sheet = result.sheet("csv")
    return [packed(sheet.header, sheet.rows, sheet.about)]


def write_result(
    result: Result | Sheet,
    output: FilePath | None = None,
    style: str | None = None,
    digits: int = 4,
) -> None:
    result = SheetResult(result) if isinstance(result, Sheet) else result
    style = chosen_style(style, output)
    if (
        style in ("xlsx", "parquet")
        and output in (None, "-")
        and sys.stdout
        and sys.stdout.isatty()
    ):
        raise RougekitError(f"{style} is not for a terminal; name a file with --output")
    write_text(output, chunks_of(result, style, digits))
    if style == "csv":  # a CSV file has no place for these that every reader skips
        for line in result.sheet(style)._replace(notes=()).footer:
            print(line, file=sys.stderr)
