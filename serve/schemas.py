"""The shapes of requests and answers, for validation and for OpenAPI."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from htr.core.lines import Origin

MAX_NBEST = 100
MAX_HOT_WORDS = 1000


class Fields(BaseModel):
    """The fields of a request other than its files. They may also be given in the query string."""

    model_config = ConfigDict(extra="forbid")

    layout: Literal["auto", "line", "page"] = Field("auto", description="Whether each image is a line or a page")
    invert: bool = Field(False, description="Take the ink for lighter than the paper; by default, as --invert")
    nbest: int | None = Field(None, ge=1, le=MAX_NBEST, description="List this many readings of each line")
    hot_words: list[str] = Field(
        [], max_length=MAX_HOT_WORDS, description="Words to favour: repeat the field, or separate them by commas"
    )
    pattern: str | None = Field(None, description="A regular expression that each line's text must match")
    images: bool = Field(False, description="Also return the image of each line and page, as a data URL")
    keep_text: bool = Field(False, description="A line to which `xml` gives a person's text keeps it, with no words")


class Character(BaseModel):
    text: str
    confidence: float = Field(description="From 0 to 1")
    x0: int = Field(description="Left edge, in the uploaded image's pixels")
    x1: int = Field(description="Right edge")


class Word(Character):
    box: list[int] | None = Field(None, description="On a page: left, top, right, bottom")
    characters: list[Character]


class Alternative(BaseModel):
    text: str
    score: float = Field(description="A natural log; compare only within a line")


class Line(BaseModel):
    id: str = Field(description="The upload's file name, followed on a page by # and the line's id")
    text: str
    confidence: float
    language: str | None = Field(None, description="Whose language model was used")
    words: list[Word]
    nbest: list[Alternative] | None = None
    polygon: list[list[int]] | None = Field(None, description="On a page: the line's outline, as x, y pairs")
    baseline: list[list[int]] | None = Field(None, description="On a page, where it is known")
    image: str | None = None
    origin: Origin | None = Field(None, description="With `keep_text`: who wrote the text")


class PageInfo(BaseModel):
    id: str
    width: int
    height: int
    problems: list[str] = Field(description="Why lines of this page could not be read")
    notices: list[str] = Field(description="What is no failure, such as a blank page or ink that was left unread")
    image: str | None = None


class Answer(BaseModel):
    lines: list[Line] = Field(description="In the order of the uploads, and within a page in reading order")
    pages: list[PageInfo] = Field(description="What was read as a page, and the pages of a document that failed")


class Problem(BaseModel):
    detail: str


def request_body() -> dict[str, Any]:
    file = {"type": "string", "format": "binary"}
    files = {
        "image": {"type": "array", "items": file, "description": "Images of lines or pages, TIFFs or PDFs"},
        "xml": file | {"description": "The ALTO or PAGE file of the one image"},
    }
    schema = {"type": "object", "required": ["image"], "properties": files | Fields.model_json_schema()["properties"]}
    return {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
