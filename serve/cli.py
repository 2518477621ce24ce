"""The htr-serve command."""

import argparse
import os
import signal
import socket
from collections.abc import Sequence
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING

from htr.core.console import EXIT_DONE, log, positive_float, positive_int, require_extra, run_command
from htr.core.errors import HtrError
from htr.decode.cli.options import announce, command_parser, recognizer_maker
from htr.serve.origins import Origins, is_loopback

if TYPE_CHECKING:
    from htr.decode.recognizer import Recognizer

_SECONDS_TO_FINISH = 60  # for the requests in flight, after SIGTERM


def main(argv: Sequence[str] | None = None) -> None:
    parser = command_parser(
        "htr-serve", "Serve handwriting recognition over HTTP, and correct a folder in the browser."
    )
    parser.add_argument("folder", nargs="?", type=Path, help="of scans and their ALTO files; made if it is not there")
    add = parser.add_argument_group("server").add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1, this machine only)")
    add("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
    add("--api-key", default=os.environ.get("HTR_API_KEY"), metavar="KEY", help="require it (default: $HTR_API_KEY)")
    add("--no-api-key", action="store_true", help="listen beyond this machine although there is no key")
    add("--allow-origin", action="append", default=[], metavar="URL", help="a web page that may call the server")
    add("--max-megabytes", type=positive_float, default=64, metavar="N", help="of a request (default: 64)")
    add("--max-megapixels", type=positive_float, default=110, metavar="N", help="of a request (default: 110)")
    add("--max-queue", type=positive_int, default=128, metavar="N", help="requests in progress (default: 128)")
    args = parser.parse_args(argv)
    # Pillow reads this when it is imported. The C library would keep smaller blocks, a page's worth for each thread.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "64m")
    run_command("htr-serve", lambda: _serve(args))


def _serve(args: argparse.Namespace) -> int:
    require_extra("serve", "fastapi", "uvicorn", "python_multipart", "prometheus_client")
    import uvicorn

    from htr.serve.app import create_app
    from htr.serve.limits import Limits
    from htr.serve.workbench.folder import Folder

    if args.api_key is not None and not (args.api_key.isascii() and args.api_key.split() == [args.api_key]):
        raise HtrError("the API key must be ASCII, with no spaces, and not empty. For no key, unset HTR_API_KEY.")
    if not (args.api_key or args.no_api_key or is_loopback(args.host)):
        raise HtrError(
            f"on --host {args.host}, anyone who can reach this machine could use the server. "
            "Set HTR_API_KEY, or add --no-api-key if that is what you want."
        )
    origins = Origins(args.host, args.allow_origin)
    folder = Folder(args.folder) if args.folder else None
    recognizer = recognizer_maker(args)()
    announce(recognizer, args)
    recognizer.transcriber.check()
    limits = Limits(round(args.max_megabytes * 1e6), round(args.max_megapixels * 1e6), args.max_queue)
    first = recognizer.session.path

    def load(model: Path) -> "Recognizer":
        """Tuned settings belong to the model that they were named with."""
        changes = {} if model == first else {"model": model, "search": None}
        return recognizer_maker(argparse.Namespace(**vars(args) | changes))()

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            app.state.queue.patience.end_soon()
            super().handle_exit(sig, frame)

    app = create_app(recognizer, limits, args.api_key, origins, folder, load)
    server = Server(
        uvicorn.Config(
            app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=_SECONDS_TO_FINISH
        )
    )
    # uvicorn finishes the requests in flight and then raises the signal again, for the handler that was there before.
    signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))
    with _listen(args.host, args.port) as listener:
        host, port = listener.getsockname()[:2]
        log.info("Serving on http://%s:%d", f"[{host}]" if ":" in host else host, port)
        server.run([listener])
    return EXIT_DONE


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        raise HtrError(f"cannot listen on {host}, port {port}: {error}. Choose another --port or --host.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits for a delayed ACK
    return listener
