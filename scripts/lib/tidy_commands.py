"""Copies a compile database for clang-tidy with one command a file, and prints the files.

usage: tidy_commands.py COMPILE_COMMANDS.JSON FOLDER
"""
import json
import sys
from pathlib import Path


def main(database: str, folder: str) -> None:
    chosen: dict[Path, dict[str, str]] = {}
    for entry in json.loads(Path(database).read_text()):
        build = Path(entry["directory"]).resolve()
        file = (build / entry["file"]).resolve()
        generated = build in file.parents
        if not generated and (file not in chosen or "-DBACKEND=avx2" in entry["command"]):
            chosen[file] = entry
    Path(folder, "compile_commands.json").write_text(json.dumps(list(chosen.values())))
    print(*chosen, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
