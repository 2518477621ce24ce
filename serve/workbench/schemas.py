"""The shapes of the workbench's requests and answers, for validation and for OpenAPI."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from htr.core.lines import Origin
from htr.core.pages.page import MAX_LINES

Coordinate = Annotated[float, Field(gt=-1e6, lt=1e6)]
Points = Annotated[list[tuple[Coordinate, Coordinate]], Field(max_length=10_000)]
Pixel = Annotated[int, Field(gt=-1_000_000, lt=1_000_000)]
Text = Annotated[str, Field(max_length=10_000)]
Turn = Annotated[Literal[0, 90, 180, 270], Field(description="Degrees anticlockwise that put the writing upright")]
Download = Literal["text", "alto", "page", "pdf", "lines"]


class Shape(BaseModel):
    polygon: Points = Field(description="In pixels of the page's image, which is never turned")
    baseline: Points | None = Field(None, description="It runs the way that the line is read")


class Word(BaseModel):
    text: Text
    confidence: float | None = Field(None, ge=0, le=1)
    box: tuple[Pixel, Pixel, Pixel, Pixel] | None = Field(None, description="Left, top, right, bottom")
    others: list[Text] = Field([], max_length=100, description="Other readings, the likeliest first")


class Line(Shape):
    id: str = Field(max_length=1000, description="A new line's must be an XML name that the file does not use")
    text: Text
    origin: Origin = Field(description="`person` if someone typed or checked it. A `model` line may be read again")
    words: list[Word] = Field([], max_length=5000)
    problem: str | None = None
    reread: bool = Field(False, description="In a correction: this reading is new, and replaces the stored one")


class Lines(BaseModel):
    content: list[Line] = Field(max_length=MAX_LINES, description="In reading order")


class Correction(Lines):
    version: str = Field(description="Of the page that was corrected")


class Summary(BaseModel):
    id: str
    name: str
    state: Literal["waiting", "reading", "ready", "failed"]
    problem: str | None
    lines: int | None
    checked: int | None
    words: int | None
    errors: float | None = Field(description="The wrong words to expect in the unchecked lines")
    revision: str = Field(description="Changes whenever the page's files do")


class Page(Summary, Lines):
    version: str = Field(description="Changes with the lines' order and shapes and people's text, not with readings")
    width: int
    height: int
    turn: Turn
    notices: list[str]


class Learning(BaseModel):
    state: Literal["idle", "running", "done", "failed", "stopped"] = "idle"
    unavailable: str | None = Field(default=None, description="How to install what it needs")
    progress: float | None = None
    message: str = ""
    before: float | None = Field(default=None, description="The share of wrong characters on held-out lines")
    after: float | None = None
    adapted: bool = Field(default=False, description="A model that was learnt here is in use")
    can_restore: bool = False


class Pages(BaseModel):
    folder: str | None
    cursor: int = Field(description="To send as `since` next time")
    problem: str | None
    order: list[str] | None = Field(description="The ids of all pages, if they have changed since then")
    pages: list[Summary] = Field(description="Those that have changed since then")
    learning: Learning


class Drawn(BaseModel):
    lines: list[Shape] = Field(max_length=1000)
    turn: Turn = 0


class Turned(BaseModel):
    turn: Turn


class Added(BaseModel):
    pages: list[str]


class Hit(BaseModel):
    page: str
    name: str
    line: str
    score: float
    text: str
    box: list[int]
    cutout: str = Field(description="The address of its picture")


class Hits(BaseModel):
    hits: list[Hit]
    pending: int = Field(description="Pages whose latest text is not yet in the index")
    problem: str | None = Field(description="Why they cannot be added")


class DocumentLine(BaseModel):
    text: Text
    image: str | None = Field(None, description="A data URL; needed where there is no page")
    polygon: Points | None = None
    baseline: Points | None = None
    words: list[Word] = Field([], max_length=5000)
    origin: Origin = "model"
    checked: bool | None = None
    edited: bool | None = None


class DocumentPage(BaseModel):
    image: str = Field(description="A data URL")


class Document(BaseModel):
    """A page or a line that lies in a browser: as release 1 stored it, or as /v1/recognize gave it."""

    name: Text
    page: DocumentPage | None = None
    lines: list[DocumentLine] = Field(max_length=MAX_LINES)


class Documents(BaseModel):
    documents: list[Document] = Field(max_length=10_000)
