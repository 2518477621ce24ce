"""Keeps the cells of a CSV file text, where a spreadsheet would compute them or spell them anew."""

import re

# A formula; or figures that would lose their form, such as 007, 1/2 or 3.50. A plain whole number keeps it.
_CONVERTED = re.compile(r"'*\s*(?:[-+=@＝＋－＠].*|(?![1-9]\d{0,10}$|0$)(?=.*\d)[-\d\s.,:/%()$€£eE]+)", re.DOTALL)


def as_text_cell(text: str) -> str:
    return f"'{text}" if _CONVERTED.fullmatch(text) else text


def from_text_cell(cell: str) -> str:
    return cell.removeprefix("'") if _CONVERTED.fullmatch(cell) else cell
