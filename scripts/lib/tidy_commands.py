"""Copies a compile database for clang-tidy with one command a file, and prints the files.

usage: tidy_commands.py COMPILE_COMMANDS.JSON FOLDER
"""
import json
import sys
from pathlib import Path


def join_kernels(chosen: dict[Path, dict[str, str]], folder: str) -> None:
    """Most of a kernel's time goes to immintrin.h, so they are checked as one file. The analyser
    looks into included files only if the main one has this name."""
    kernels = [file for file in chosen if file.parent.name == "kernels"]
    if not kernels:
        return
    joined, entry = Path(folder, "UnifiedSource.c"), chosen[kernels[0]]
    joined.write_text("".join(f'#include "{file}" /* NOLINT */\n' for file in kernels))
    for file in kernels:
        del chosen[file]
    chosen[joined] = {**entry, "file": str(joined),
                      "command": entry["command"].replace(entry["file"], str(joined))}


def main(database: str, folder: str) -> None:
    chosen: dict[Path, dict[str, str]] = {}
    for entry in json.loads(Path(database).read_text()):
        build = Path(entry["directory"]).resolve()
        file = (build / entry["file"]).resolve()
        generated = build in file.parents
        if not generated and (file not in chosen or "-DBACKEND=avx2" in entry["command"]):
            chosen[file] = entry
    join_kernels(chosen, folder)
    Path(folder, "compile_commands.json").write_text(json.dumps(list(chosen.values())))
    print(*reversed(chosen), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
