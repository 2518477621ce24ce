import cmath

import pytest

from htr.core.pages.geometry import Outline
from htr.decode.finder.order import SizedLine, reading_order


def column(name, left, right, rows):
    """Lengths are in thicknesses."""
    return {f"{name}{row}": (left, right, 1.2 * row) for row in rows}


def arranged(lines, degrees=0):
    """Return each region as its rows of names, with "table" first if it is one."""
    turn = 20 * cmath.exp(1j * cmath.pi * degrees / 180)
    names = {}
    for name, (left, right, y) in sorted(lines.items(), reverse=True):
        ends = (complex(x, y) * turn for x in (left, right))
        names[Outline((), tuple((end.real, end.imag) for end in ends))] = name
    regions = reading_order([SizedLine(outline, 20) for outline in names], round(degrees / 90))
    return [["table"] * r.is_table + [" ".join(map(names.get, row)) for row in r.rows] for r in regions]


@pytest.mark.parametrize("degrees", [0, 8, 90, 175, 270])
def test_columns_between_a_heading_and_a_footer(degrees):
    left, right = column("a", 0, 14, range(1, 9)), column("b", 15, 29, range(1, 9))
    lines = left | right | column("head", 8, 22, [0]) | column("foot", 0, 29, [10])
    assert arranged(lines, degrees) == [["head0"], list(left), list(right), ["foot10"]]


def test_a_short_facing_page_comes_after_the_long_one():
    left, right = column("a", 0, 10, range(3)) | column("a", 0, 14, range(3, 8)), column("b", 20, 34, range(2))
    assert arranged(left | right) == [list(left), list(right)]


def test_one_line_across_the_gutter_does_not_cut_the_columns():
    left, right = column("a", 0, 14, range(20)), column("b", 15, 29, set(range(20)) - {9})
    assert arranged(left | right | column("a", 0, 28, [9]))[0] == list(left)


def test_a_note_in_the_margin_follows_the_text():
    text, note = column("a", 5, 25, range(12)), column("note", 0, 4, [3, 4, 5])
    assert arranged(text | note) == [list(text), list(note)]


def test_a_table_is_read_row_by_row():
    lines = column("n", 0, 1, range(4)) | column("name", 3, 15, range(4)) | column("sum", 17, 20, [0, 1, 3])
    assert arranged(lines) == [["table", "n0 name0 sum0", "n1 name1 sum1", "n2 name2", "n3 name3 sum3"]]


def test_an_empty_cell_moves_no_other_out_of_its_column():
    cells = column("n", 0, 1, [0, 2, 3, 4]) | column("name", 3, 15, [0, 1, 3]) | column("sum", 17, 20, range(5))
    cells |= column("first", 3, 8, [4]) | column("last", 9, 15, [4])
    lines = [SizedLine(Outline((), ((left, y), (right, y))), 1) for left, right, y in cells.values()]
    (table,) = reading_order(lines, 0)
    assert table.columns == ((0, 1, 3), (1, 3), (0, 3), (0, 1, 3), (0, 1, 2, 3))


def test_paragraphs_start_at_an_indent_or_a_gap():
    lines = column("a", 0, 20, [0, 1, 3, 4, 7, 8]) | column("a", 2, 20, [2])
    assert arranged(lines) == [["a0", "a1"], ["a2", "a3", "a4"], ["a7", "a8"]]


def test_an_insertion_and_a_broken_line_keep_their_places():
    lines = (
        column("a", 0, 20, [0, 2]) | column("above", 5, 8, [0.5]) | column("a", 0, 9, [1]) | column("b", 11, 20, [1])
    )
    assert [row for region in arranged(lines) for row in region] == ["a0", "above0.5", "a1 b1", "a2"]
