"""The command line: arguments in, one roomscan call, an exit code out."""

from __future__ import annotations

import sys

INTERRUPTED, PIPE_CLOSED = 130, 141

try:
    import gc

    gc.set_threshold(50_000)  # start-up makes many objects and little garbage

    import argparse
    import atexit
    import io
    import os
    from collections.abc import Sequence
    from functools import partial
    from pathlib import Path
    from typing import NoReturn

    import roomscan
    from roomscan.errors import as_expected
    from roomscan.render.forms import FORMS
    from roomscan.request import ENGINES, GENRE_NAMES, READERS, Request
    from roomscan.terminal.commands import Delivery, run
    from roomscan.terminal.streams import say, show_trace
except KeyboardInterrupt:  # these imports take long enough for a Ctrl-C to fall among them
    print("roomscan: interrupted", file=sys.stderr)
    sys.exit(INTERRUPTED)

INPUT_HELP = "a picture, PDF, zip, folder, puzz.link or Penpa+ link, pzprv3, .json or .jsonl file, or - for stdin"
EPILOG = """example:
  roomscan solve photo.jpg

exit codes: 0 sure; 1 no or several solutions, a doubt or a mistake; 2 wrong usage or unwritable output;
3 unreadable input; 4 time limit; 130 interrupted"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise roomscan.UsageError("usage", f"{message}; see {self.prog} --help")


def start() -> NoReturn:
    """The `roomscan` command. Once all else has ended, it skips Python's slow taking apart of every module."""
    code: int | None = None
    atexit.register(lambda: code is None or os._exit(code))  # the first to be registered is the last to run
    code = main()
    sys.exit(code)


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and its idle threads spin
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = argparse.Namespace(debug=None)
    try:
        return _run(_parser().parse_args(arguments, args))
    except KeyboardInterrupt:
        say("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as failure:
        error = as_expected(failure)
        say(error.message)
        if args.debug:
            show_trace(error)
        return error.exit_code
    finally:
        _drop_unwritable_output()


def _run(args: argparse.Namespace) -> int:
    from roomscan.system.workers import count_cores

    jobs = args.jobs or count_cores()
    options = {name: getattr(args, name) for name in ("genre", "timeout", "engine", "ocr", "debug")}
    if args.command == "digitise":
        from roomscan.terminal.book import report_run

        book = {name: getattr(args, name) for name in ("pages", "append", "lang", "title", "paper", "undo")}
        digitise = partial(roomscan.digitise, args.inputs, args.output, jobs=jobs, progress=True, **book, **options)
        return report_run(digitise, args.json, bool(args.debug))
    if args.command == "mark":
        from roomscan.terminal.pile import parse_points, report_marking

        pile = {"puzzle": args.puzzle, "points": args.points and parse_points(args.points), "black": args.black}
        workers = jobs if jobs > 1 else None
        marking = roomscan.mark(args.inputs, args.output, jobs=workers, progress=True, **pile, **options)
        return report_marking(marking, args.json, bool(args.debug))
    if args.command == "serve":
        from roomscan.terminal.server import announce
        from roomscan.web.server import serve

        serve(args.folder, port=args.port, lan=args.lan, jobs=jobs, request=Request(**options), announce=announce)
        return 0
    own = {
        name: getattr(args, name)
        for name in ("reveal", "final", "black", "steps", "nudge", "cell", "marks")
        if name in args
    }
    delivery = Delivery(args.output, args.to, args.json, args.sheet)
    return run(args.inputs, args.puzzle, Request(args.command, **options, **own), delivery, jobs)


def _drop_unwritable_output() -> None:
    """Keep Python from reporting, as it exits, a failure of stdout that was already dealt with."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def _cell(text: str) -> tuple[int, int]:
    if text.count(",") != 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a row and a column, such as 3,5")
    row, col = (_positive(number.strip()) for number in text.split(","))
    return row - 1, col - 1


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _parser() -> Parser:
    parser = Parser(
        prog="roomscan",
        description="Solve Ripple Effect, Heyawake and other room puzzles on their photo.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    version = f"roomscan {roomscan.__version__}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, job: str, example: str, aliases: Sequence[str] = ()) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name,
            aliases=aliases,
            help=job,
            description=f"{job[0].upper()}{job[1:]}.",
            epilog=f"example:\n  roomscan {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        sub.set_defaults(command=name, puzzle=None, to=None, sheet=None)
        _add_shared(sub.add_argument_group("shared options"), version)
        return sub

    solve = command("solve", "solve each puzzle and draw the solution on its picture", "photo.jpg -o solved.jpg")
    read = command("read", "give each puzzle, unsolved, in another form", "photo.jpg --to url")
    check = command("check", "judge an answer written on the puzzle", "filled.jpg --puzzle clean.jpg")
    hint = command("hint", "show the next deduction and its reason", "photo.jpg --steps 3")
    for sub in (solve, read, check, hint):
        sub.add_argument("inputs", nargs=1 if sub is hint else "+", metavar="INPUT", help=INPUT_HELP)
        sub.add_argument("-o", "--output", metavar="PATH", help="the file to write; a folder or a .pdf for several")
    for sub in (solve, check, hint):
        sub.add_argument("--puzzle", metavar="INPUT", help="take the rooms and clues from here, not the picture")
    read.add_argument("--to", choices=list(FORMS), default="text", help="the form (default: text)")
    read.add_argument("--marks", action="store_true", help="keep what is written on the page, in text, json or pzprv3")
    check.add_argument("--reveal", action="store_true", help="show the right values too")
    check.add_argument("--final", action="store_true", help="the answer is complete, so a missing cell gives exit 1")
    check.add_argument("--sheet", type=Path, metavar="FILE.csv", help="write a table with a row for each answer")
    mark = command("mark", "give each person in a pile of sheets a score", "sheets/ --puzzle clean.pdf -o marks")
    mark.add_argument("inputs", nargs="+", metavar="SHEETS", help="photos, a folder of them, or a scanned PDF")
    mark.add_argument("--puzzle", required=True, metavar="CLEAN", help="the clean page, or its puzzles as text")
    mark.add_argument("-o", "--output", required=True, metavar="DIR", help="the folder for the table and the PDF")
    mark.add_argument("--points", metavar="N,N,...", help="for each puzzle (default: from its caption, else 1)")
    for sub in (check, hint, mark):
        sub.add_argument("--black", metavar="KIND", help="the kind of mark that means black, such as cross")
    hint.add_argument("--steps", type=_positive, default=1, metavar="N", help="how many moves (default: 1)")
    hint.add_argument("--nudge", action="store_true", help="say only where to look")
    hint.add_argument("--cell", type=_cell, metavar="ROW,COL", help="lead to this cell, counted from 1")
    book = command("digitise", "turn a book into a collection", "book.pdf -o book --pages 5-40", ["digitize"])
    book.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a PDF, TIFF, zip or CBZ, a film of the pages, or pictures or a folder of them",
    )
    book.add_argument("-o", "--output", required=True, metavar="DIR", help="the collection's folder")
    book.add_argument("--pages", metavar="RANGES", help="only these pages, such as 5-40 or 2,7-")
    book.add_argument("--append", action="store_true", help="add this book to a collection that holds another")
    book.add_argument("--lang", metavar="CODES", help="Tesseract's languages, such as jpn or jpn+eng (default: eng)")
    book.add_argument("--title", metavar="TEXT", help="for the reprint and the index (default: the input's name)")
    book.add_argument("--paper", type=str.lower, choices=("a4", "letter"), help="of the reprint (default: a4)")
    book.add_argument(
        "--undo", type=_positive, action="append", default=[], metavar="N", help="take back the change of this number"
    )
    serve = command("serve", "do the same jobs in a browser, or review a collection or a pile", "--lan")
    serve.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="a collection or a marked pile to review")
    serve.add_argument("--port", type=_port, metavar="N", help="the port to listen on; 0 for any free one")
    serve.add_argument("--lan", action="store_true", help="open the page to the home network, behind a token")
    return parser


def _add_shared(group: argparse._ArgumentGroup, version: str) -> None:
    group.add_argument("--genre", metavar="NAME", help=f"{', '.join(GENRE_NAMES)} (default: detect)")
    group.add_argument("--json", action="store_true", help="print one line of JSON for each input")
    group.add_argument(
        "--timeout",
        type=float,
        default=Request.timeout,
        metavar="SECONDS",
        help="for each puzzle (default: 30)",
    )
    group.add_argument("--jobs", type=_positive, metavar="N", help="worker processes (default: all cores)")
    group.add_argument("--engine", choices=list(ENGINES), default="auto", help="the search (default: auto)")
    group.add_argument("--ocr", choices=READERS, default="builtin", help="what reads the clues (default: builtin)")
    group.add_argument(
        "--debug", type=Path, metavar="DIR", help="write a picture of each stage here, and show a bug's traceback"
    )
    group.add_argument("--version", action="version", version=version)


if __name__ == "__main__":
    start()
