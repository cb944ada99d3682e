"""Times the cases of scripts/targets, so that the two sides of a ratio share one run."""
import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, Dict, Iterable, List, NoReturn, Sequence, Tuple

from lib.target_cases import Case, Value, case, setting, without
from lib.target_inputs import MADE

Times = Dict[Case, float]  # nanoseconds for a query, an agent's step, a build or a frame

# The release's two times come from a run of their own, so ours there is a case apart.
BESIDE_RELEASE = "beside the release"


def give_up(message: str) -> NoReturn:
    print(message.rstrip(), file=sys.stderr)
    sys.exit(2)


class Timer:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        if options.release:
            build = Path(options.release).resolve().parent.parent
            os.environ.setdefault("HITMASK_LIBRARY", str(build / "core/libhitmask.so"))

    def plugin_path(self, name: Value) -> Path:
        return Path(self.options.program).resolve().parent / "peers" / f"{name}.so"

    def obstacle(self, work: Case) -> str:
        """Why a case cannot be timed, or nothing."""
        plugin = setting(work, "plugin")
        if plugin and not self.plugin_path(plugin).exists():
            return "peer not built"
        if plugin == "expanded-rays" and not os.path.isfile(os.environ.get("HITMASK_LIBRARY", "")):
            return "needs --release"
        return "needs --release" if setting(work, "program") and not self.options.release else ""

    def file(self, name: Value) -> Value:
        if not str(name).startswith("@"):
            return str(Path(str(name)).resolve()) if Path(str(name)).is_file() else name
        path = self.folder / str(name)[1:]
        if not path.exists():
            path.write_bytes(MADE[path.name]())
        return str(path)

    def suite(self, cases: Iterable[Case]) -> str:
        entries = [{"backend": self.options.backend, **dict(without(work, "program", "beside"))}
                   for work in cases]
        for entry in entries:
            entry.update({key: self.file(entry[key]) for key in ("map", "input") if key in entry})
            if "plugin" in entry:
                entry["plugin"] = str(self.plugin_path(entry["plugin"]))
        path = self.folder / "suite.json"
        path.write_text(json.dumps({"format": "hitmask-suite", "version": 1, "cases": entries}))
        return str(path)

    def run(self, *words: str, statuses: Tuple[int, ...] = (0,)) -> Any:
        done = subprocess.run([self.options.program, *words], capture_output=True, text=True,
                              check=False)
        if done.returncode not in statuses:
            give_up(done.stderr)
        return json.loads(done.stdout)

    def interleaved(self, cases: Sequence[Case]) -> Times:
        rows = self.run("bench", "--suite", self.suite(cases),
                        f"--benchmark_repetitions={self.options.repetitions}",
                        f"--benchmark_min_time={self.options.seconds}",
                        "--benchmark_enable_random_interleaving=true",
                        "--benchmark_format=json")["benchmarks"]
        # Google Benchmark numbers its families in the suite's order.
        repetitions: Dict[int, List[float]] = {}
        for row in rows:
            if row["run_type"] == "iteration":
                repetitions.setdefault(row["family_index"], []).append(row["per_item"] * 1e9)
        if len(repetitions) != len(cases):
            give_up("targets: an engine declined one of the cases")
        return {work: statistics.median(repetitions[k]) for k, work in enumerate(cases)}

    def beside_busy_core(self, cases: Sequence[Case]) -> Times:
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
            try:
                return self.interleaved(cases)
            finally:
                spinner.kill()

    def in_lockstep(self, cases: Sequence[Case]) -> Times:
        times = {}
        rounds = str(max(6, self.options.repetitions))
        for work in (each for each in cases if setting(each, "program") == "release"):
            found = self.run("compare", "--base", self.options.release, "--suite",
                             self.suite([work]), "--rounds", rounds, "--max-rounds", rounds,
                             "--json", "-", statuses=(0, 1, 3))
            if not found["cases"] or found["cases"][0]["ratio"] is None:
                give_up(f"targets: {found['summary']}")
            times[work] = found["cases"][0]["base"]["ns_per_query"]
            times[case(work, program=BESIDE_RELEASE)] = times[work] * found["cases"][0]["ratio"]
        return times

    def frames(self, cases: Sequence[Case]) -> Times:
        """The cases differ only in their agents."""
        agents = ",".join(str(setting(work, "agents")) for work in cases)
        sizes = self.run("stress", "--backend", self.options.backend, "--agents", agents, "--map",
                         str(setting(cases[0], "map")), "--json", "-")["stress"][0]["sizes"]
        return {case(cases[0], agents=size["agents"]): size["frame"]["p50_ms"] * 1e6
                for size in sizes}

    def time(self, wanted: Iterable[Case]) -> Times:
        """Every case must name its map."""
        runs: Dict[Any, List[Case]] = {}
        for work in dict.fromkeys(wanted):
            way = (self.in_lockstep if setting(work, "program") else
                   self.frames if setting(work, "command") else
                   self.beside_busy_core if setting(work, "beside") else self.interleaved)
            runs.setdefault(way, []).append(work)
        return {work: time for way, cases in runs.items() for work, time in way(cases).items()}
