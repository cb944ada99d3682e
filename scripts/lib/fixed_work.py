"""What the Python scripts share: refusing, finding the program, and sizing `hitmask run`."""
import argparse
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, NoReturn, Optional, Sequence

ROOT = Path(__file__).resolve().parents[2]
TIMEABLE_SECONDS = 0.05


def refuse(message: str) -> NoReturn:
    print(f"{sys.argv[0]}: {message}", file=sys.stderr)
    sys.exit(2)


def run_script(main: Callable[[], None]) -> None:
    try:
        main()
    except OSError as error:
        refuse(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def check_outputs(paths: Sequence[Path], options: Sequence[str]) -> None:
    """Fails before a long run, not after it. Any of the options may name an input."""
    taken = {os.path.realpath(value) for word in options for value in (word, word.partition("=")[2])
             if os.path.isfile(value)}
    for path in paths:
        if str(path) == "-":
            refuse("standard output carries the summary, so name a file in place of -")
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            refuse(f"{path} cannot be written")
        if os.path.realpath(path) in taken:
            refuse(f"{path} is an input or another output too")
        taken.add(os.path.realpath(path))


def replace_file(path: Path, content: bytes) -> None:
    """Whole or not at all. A device or fifo is written in place."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    path = path.resolve()
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary.write_bytes(content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def require(tool: str) -> None:
    if not shutil.which(tool):
        refuse(f"{tool} is not installed; `scripts/setup profile` installs it")


def make_parser(description: str, example: str) -> argparse.ArgumentParser:
    """For a script that passes the options that it does not know to `hitmask run KIND`."""
    parser = argparse.ArgumentParser(description=description, epilog=f"example: {example}",
                                     usage="%(prog)s KIND [OPTION...]", allow_abbrev=False)
    parser.add_argument("kind", metavar="KIND")
    parser.add_argument("--program", metavar="FILE",
                        help="the hitmask to run (default: build one in build/)")
    return parser


def capture(command: Sequence[str], text: str = "") -> "subprocess.CompletedProcess[str]":
    return subprocess.run(command, input=text, capture_output=True, text=True, errors="replace",
                          env={**os.environ, "LC_ALL": "C"}, check=False)


def checked(command: Sequence[str], text: str = "") -> "subprocess.CompletedProcess[str]":
    """If the command fails, so does this script, with its message."""
    done = capture(command, text)
    if done.returncode:
        refuse(f"{command[0]} ended with status {done.returncode}: {done.stderr.strip()}")
    return done


def find_program(given: Optional[str]) -> str:
    if given:
        return shutil.which(given) or refuse(f"{given} is not a program")
    if subprocess.run([ROOT / "scripts/build"], check=False).returncode:
        sys.exit(2)
    return str(ROOT / "build/bench/hitmask")


def time_run(command: Sequence[str], repeat: int) -> float:
    """Seconds for the whole process."""
    start = time.perf_counter()
    checked([*command, "--repeat", str(repeat)])
    return time.perf_counter() - start


@dataclass
class Cost:
    """In seconds."""
    start_up: float
    repeat: float


def measure_cost(command: Sequence[str]) -> Cost:
    once = min(time_run(command, 1) for _ in range(3))
    more = 1
    while True:
        # Interruptions only add time, so a second look guards against one.
        if all((extra := time_run(command, 1 + more) - once) > max(TIMEABLE_SECONDS, once)
               for _ in range(2)):
            return Cost(max(0.0, once - extra / more), extra / more)
        more *= 4
