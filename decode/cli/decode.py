"""The htr-decode command."""

import argparse
from pathlib import Path

from htr.core.console import positive_int, run_command
from htr.decode.cli.options import command_parser


def main(argv: list[str] | None = None) -> None:
    args = _parser().parse_intermixed_args(argv)

    def command() -> int:
        from htr.decode.cli.decode_run import run  # after parsing, so that --help is quick

        return run(args)

    run_command("htr-decode", command)


def _parser() -> argparse.ArgumentParser:
    parser = command_parser("htr-decode", "Read handwriting: lines, pages or whole collections.")
    parser.add_argument(
        "inputs",
        type=Path,
        nargs="+",
        metavar="INPUT",
        help="images, PDFs, folders, ALTO or PAGE files, lists of images, HDF5 data sets, or posterior files",
    )
    add = parser.add_argument_group("input and output").add_argument
    add(
        "--layout",
        choices=["auto", "line", "page"],
        default="auto",
        help="whether an image is one line or a page (default: auto)",
    )
    add(
        "--format",
        help="tsv (id and text; the default), csv (for spreadsheets), text, markdown, jsonl (with words, positions "
        "and confidences), alto, page, or pdf (the scan with searchable text)",
    )
    add("--page-version", type=int, choices=[2013, 2019], default=2019, help="Transkribus needs 2013")
    add("--nbest", type=positive_int, metavar="N", help="list the N best readings with their scores, in jsonl")
    add(
        "--align",
        action="store_true",
        help="place the inputs' own text, such as NAME.txt beside a page, instead of reading",
    )
    add("--posteriors", type=Path, metavar="OUT.h5", help="also write the network's output, in RETURNN's layout")
    add("--index", type=Path, metavar="OUT.htrindex", help="also add the pages to this index, for htr-find")
    add("--report", type=Path, metavar="OUT.html", help="also draw the pages, worst first, with the errors to expect")
    add(
        "--out",
        metavar="PATH",
        help="write to this file, or a file for each page into this FOLDER/; a stopped run carries on when repeated",
    )
    add("--force", action="store_true", help="replace outputs even if a person may have changed them")
    add("--scheduler", metavar="ADDRESS", help="compute on this Dask cluster, whose workers must see the same files")
    return parser
