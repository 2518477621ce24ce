"""The htr-find command."""

import argparse
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from htr.core.console import (
    EXIT_DONE,
    EXIT_NOT_STARTED,
    EXIT_SOME_FAILED,
    Parser,
    log,
    positive_int,
    run_command,
    write_result,
)

if TYPE_CHECKING:
    from htr.decode.index import Hit

_ESCAPES = str.maketrans({"\t": "\\t", "\n": "\\n", "\r": "\\r"})


def main(argv: list[str] | None = None) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    args = _parser().parse_intermixed_args(argv)
    run_command("htr-find", lambda: _run(args))


def _parser() -> argparse.ArgumentParser:
    parser = Parser(prog="htr-find", description="Find words in a collection, even where they were read wrongly.")
    add = parser.add_argument
    add("index", type=Path, metavar="INDEX", help="a file from htr-decode --index")
    add("queries", nargs="+", metavar="WORD", help="a word, or a phrase in quotes; a * at the end is any ending")
    add("--exact", action="store_true", help="respect case and accents")
    add("--limit", type=positive_int, default=100, metavar="N", help="the most hits for each word (default: 100)")
    add("--min-score", type=_chance, default=0.01, metavar="P", help="leave out less likely hits (default: 0.01)")
    add("--format", choices=["tsv", "jsonl"], default="tsv", help="tsv has query, score, id, box and text (default)")
    add("--report", type=Path, metavar="OUT.html", help="also show the hits as cut-outs of their pages")
    add("--force", action="store_true", help="replace the report even if a person may have changed it")
    return parser


def _chance(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a chance from 0 to 1, got {text!r}")


def _run(args: argparse.Namespace) -> int:
    from htr.core.outputs import check_output, write_output
    from htr.decode.index import Index
    from htr.decode.index.finding import QueryError

    if args.report:
        check_output(args.report, [args.index], args.force)
    index, queries, found = Index(args.index), dict.fromkeys(args.queries), {}
    for query in queries:
        try:
            hits = index.find(query, limit=args.limit + 1, min_score=args.min_score, exact=args.exact)
        except QueryError as error:
            log.error("htr-find: %s", error)
            continue
        found[query] = hits[: args.limit] if args.report else []
        rows = "".join(f"{_row(hit, args.format)}\n" for hit in hits[: args.limit])
        if not write_result(rows.encode(errors="backslashreplace")) and not args.report:
            return EXIT_DONE
        if not hits:
            log.info("%s: no hits.", query)
        elif len(hits) > args.limit:
            log.info("%s: these are the best %d hits. Raise --limit for more.", query, args.limit)
    if args.report and found:
        from htr.decode.index.report import as_html

        images = {hit.image for hits in found.values() for hit in hits if hit.image}
        with write_output(args.report, [args.index, *images], args.force) as temporary:
            temporary.write_bytes(as_html(args.index.name, found).encode(errors="replace"))
    return EXIT_DONE if len(found) == len(queries) else EXIT_SOME_FAILED if found else EXIT_NOT_STARTED


def _row(hit: "Hit", format: str) -> str:
    if format == "jsonl":
        return json.dumps(hit.to_dict(), ensure_ascii=False)
    cells = hit.query, f"{hit.score:.3f}", hit.id, ",".join(map(str, hit.box)), hit.text
    return "\t".join(cell.translate(_ESCAPES) for cell in cells)
