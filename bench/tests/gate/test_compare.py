"""`hitmask compare` on the real program, on plug-ins and on stored files. No time is judged."""
import json
import os
import shutil
import subprocess
import unittest

from driving import ANY_TIME, EXAMPLE, LIBRARY, OLD_BASELINE, PROGRAM, ROOT, Case


class Programs(Case):
    def test_the_program_agrees_with_itself(self):
        suite = self.suite({"kind": ["contacts", "agents"]}, {"kind": "ray", "threads": 2},
                           {"kind": "distance", "phase": "build"},
                           {"kind": "point", "phase": "edit"},
                           {"kind": "cast", "phase": "prepare"})
        cases = self.gate(0, "--base", PROGRAM, "--suite", suite, *ANY_TIME)
        self.assertEqual(len(cases), 6)
        for case in cases.values():
            self.assertTrue(0 < case["ratio_low"] <= case["ratio"] <= case["ratio_high"])

    def test_two_plugins(self):
        suite = ["--suite", self.suite({"kind": ["point", "ray"]}), *ANY_TIME]
        for base, head, status, ray in [(EXAMPLE, EXAMPLE, 0, "skipped"),
                                        (EXAMPLE, LIBRARY, 0, "new"),
                                        (LIBRARY, EXAMPLE, 1, "missing")]:
            cases = self.gate(status, "--plugin", base, "--plugin", head, *suite)
            self.assertEqual((cases["point"]["verdict"], cases["ray"]["verdict"]), ("ok", ray))
        self.assertEqual([cases["point"][side]["backend"] for side in ("base", "head")],
                         ["wrapped", "example"])
        self.gate(3, "--plugin", EXAMPLE, "--plugin", EXAMPLE, *suite, "--filter", "ray")

    def test_no_worse_holds_for_every_column(self):
        wrong = os.environ["NO_POINT_PLUGIN"]
        words = ["--suite", self.suite({"kind": "nearest"}), "--answers", "no-worse", *ANY_TIME]
        nearest = self.gate(1, "--plugin", LIBRARY, "--plugin", wrong, *words)["nearest"]
        self.assertEqual(nearest["verdict"], "more error")
        self.assertIn("wrong went from 0 to 256", nearest["detail"])
        self.gate(0, "--plugin", wrong, "--plugin", LIBRARY, *words)

        # Release 1.0.0 scored the first column alone.
        self.compare(*words, "--save", "base.json")
        base = self.read("base.json")
        for key in "wrong", "point_error_p99", "point_error_max", "scored_queries":
            del base["results"][0][key]
        self.gate(1, self.write("old.json", base), "--plugin", wrong, "--answers", "no-worse")

    def test_a_plugin_is_spared_the_phases_of_the_library_alone(self):
        suite = self.suite({"kind": "point"}, {"kind": "ray", "phase": "faces"},
                           {"kind": "signed", "phase": "field"})
        for plugin, verdict in ([], "ok"), (["--plugin", LIBRARY], "skipped"):
            cases = self.gate(0, "--base", PROGRAM, "--suite", suite, *plugin, *ANY_TIME)
            self.assertEqual([case["verdict"] for case in cases.values()], ["ok"] + [verdict] * 2)

    def test_names_that_are_not_utf_8(self):
        name, other = (os.fsdecode(b"caf%c.txt" % byte) for byte in (0xe9, 0xe8))
        (self.folder / name).write_text("..#\n...\n")
        (self.folder / other).write_text("#..\n...\n")
        plugin = shutil.copy(EXAMPLE, self.folder / os.fsdecode(b"\xff.so"))
        words = ["--suite", self.suite({"kind": "point"}), "--map", name, "--map", other]
        self.gate(0, "--base", PROGRAM, *words, "--plugin", plugin, *ANY_TIME)
        self.assertEqual(self.compare(*words, "--save", "base.json").returncode, 0)
        self.gate(0, "base.json")
        self.assertEqual([case["verdict"] for case in self.read("gate.json")["cases"]], ["ok"] * 2)

    def test_a_worker_keeps_to_the_protocol(self):
        case = {"kind": "point", "map": "caves:64", "queries": 10, "batches": 3}
        requests = [{"request": "hello", "version": 99}, {"request": "run", "calls": 1},
                    {"request": "open", "settings": {**case, "unheard-of": 1}},
                    {"request": "open", "settings": case, "unheard-of": 1},
                    {"request": "run", "calls": 2}, {"request": "count"}, {"request": "close"}, 7]
        done = subprocess.run([PROGRAM, "compare", "--worker"], check=True, capture_output=True,
                              input="".join(json.dumps(one) + "\n" for one in requests), text=True)
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([sorted(reply) for reply in replies],
                         [["format", "version"], ["error"], ["unsupported"],
                          ["backend", "checksum", "items"], ["seconds"], ["items"], [], ["error"]])
        self.assertEqual([replies[0]["version"], replies[3]["items"], replies[5]["items"]],
                         [2, 10, 30])

    def test_bad_usage(self):
        for words, phrase in [
                ([], "nothing to compare"), (["--self", "--base", PROGRAM], "--self"),
                (["--save", "a", "--junit", "b"], "nothing to compare"),
                (["--self", "--plugin", "absent.so"], "absent.so"),
                (["--self", "--map", "absent.png"], "absent.png"),
                (["--self", "--map", "-"], "must be files"),
                (["--self", "--junit", "no/such"], "no/such"),
                (["--self", "--junit", "a", "--json", "a"], "both name a"),
                ([self.write("a.json", {}), "--json", "a.json"], "is an input"),
                ([OLD_BASELINE, "--base", PROGRAM], "not both"),
                ([OLD_BASELINE, "--suite", "ci"], "its own cases"),
                (["absent.json"], "absent.json")]:
            with self.subTest(words):
                self.assert_refused(self.compare(*words), phrase)

    def test_a_failed_save_leaves_the_old_baseline(self):
        self.write("kept.json", "old")
        self.assert_refused(self.compare("--save", "kept.json", "--map", "absent.png"), "absent")
        self.assertEqual(self.read("kept.json"), "old")


class Levels(Case):
    """--map with no --suite."""

    def compared(self, *words):
        self.gate(0, *words, *ANY_TIME)
        return [case["case"] for case in self.read("gate.json")["cases"] if case["verdict"] == "ok"]

    def test_two_plugins_of_one_name_on_a_folder_of_every_format_and_size(self):
        levels = shutil.copytree(ROOT / "data/maps", self.folder / "levels")
        (levels / "tiny.txt").write_text("#.\n")
        (levels / "wide.pbm").write_bytes(b"P4 32768 2\n" + b"\x80" * 8192)
        for side in "old", "new":
            (self.folder / side).mkdir()
            shutil.copy(EXAMPLE, self.folder / side / "mine.so")
        names = self.compared("--plugin", "old/mine.so", "--plugin", "new/mine.so",
                              "--map", "levels")
        self.assertEqual({name.partition("/map:levels/")[2] for name in names},
                         {path.name for path in levels.iterdir()} - {"office.png"})
        self.assertNotIn("skipped:", self.printed)

    def test_every_kind_is_compared_and_what_has_no_room_is_named(self):
        (self.folder / "tiny.txt").write_text("#..\n...\n")
        words = ["--base", PROGRAM, "--map", "tiny.txt", "--queries", 8]
        kinds = {name.split("/")[0] for name in self.compared(*words)}
        stored = json.loads((ROOT / "data/baselines/ci.json").read_text())["results"]
        self.assertEqual(kinds, {row["kind"] for row in stored})
        self.assertRegex(self.printed, "skipped: tiny.txt: .* 40 agents do not fit in 5 free cells")
        self.assert_refused(self.compare(*words, "--suite", "levels"), "do not fit")
        self.assertEqual(self.compare(*words[2:], "--save", "base.json").returncode, 0)
        self.gate(0, "base.json")

    def test_a_level_that_cannot_be_read_is_not_skipped(self):
        (self.folder / "ragged.txt").write_text("..#\n.\n")
        self.assert_refused(self.compare("--plugin", EXAMPLE, "--plugin", EXAMPLE,
                                         "--map", "caves:64", "--map", "ragged.txt"), "ragged.txt")

    def test_the_scale_of_a_suites_own_map_is_not_applied(self):
        suite = self.suite({"kind": "point", "map": "posts:32", "scale": 16})
        names = self.compared("--plugin", EXAMPLE, "--plugin", EXAMPLE, "--map", "caves:64",
                              "--suite", suite)
        self.assertEqual([name.partition("/map:")[2] for name in names], ["caves:64"])


class Stored(Case):
    def edited(self, status, edit, *options):
        """Compares the old baseline with a copy of it. `edit` gets the copy and its first row."""
        head = json.loads(OLD_BASELINE.read_text())
        edit(head, head["results"][0])
        return self.gate(status, OLD_BASELINE, self.write("head.json", head), *options)["circle"]

    def test_the_old_baseline_opens_and_its_answers_hold(self):
        cases = self.gate(0, OLD_BASELINE)
        self.assertEqual([case["verdict"] for case in cases.values()], ["ok"] * 3)
        self.assertGreater(cases["circle"]["base"]["instructions"], 0)

    def test_the_suite_ci_gives_its_stored_answers(self):
        self.gate(0, ROOT / "data/baselines/ci.json")

    def test_times_are_only_shown(self):
        circle = self.edited(0, lambda _, row: row.update(repetitions=[123456]))
        self.assertEqual(circle["head"]["ns_per_query"], 123456)
        self.assertIn("123,456", self.printed)

    def test_what_repeats_is_gated(self):
        count = json.loads(OLD_BASELINE.read_text())["results"][0]["instructions"]
        for change, status, verdict in [
                ({"checksum": "0" * 16}, 1, "changed answers"),
                ({"checksum": "0" * 16, "missed": 999}, 1, "changed answers"),
                ({"missed": 999}, 0, "ok"),
                ({"instructions": count * 1.02}, 1, "more instructions"),
                ({"instructions": count * 1.005}, 0, "ok"), ({"instructions": None}, 0, "ok"),
                ({"instructions_backend": "other"}, 3, "inconclusive")]:
            with self.subTest(change):
                circle = self.edited(status, lambda _, row: row.update(change))
                self.assertEqual(circle["verdict"], verdict)
        self.edited(3, lambda _, row: row.pop("instructions"), "--instructions")

    def test_differences_are_named(self):
        self.edited(0, lambda head, _: head["runs"][0].update(cpu="Z80", compiler="tcc"))
        self.assertRegex(self.printed, "CPU differs.*Z80.*compiler differs.*tcc")
        self.edited(3, lambda _, row: row.update(map_crc32="00000000", checksum="0" * 16))
        self.assertIn("map caves:128 differs", self.printed)

    def test_an_incomplete_head_never_passes(self):
        circle = self.edited(1, lambda head, row: head["results"].remove(row))
        self.assertEqual(circle["verdict"], "missing")
        self.edited(1, lambda head, _: head["failures"].append("out of memory"))
        self.edited(1, lambda head, row: head["results"].append({**row, "checksum": "0" * 16}))
        empty = self.write("empty.json", {**json.loads(OLD_BASELINE.read_text()), "results": []})
        self.assert_refused(self.compare(empty, empty), "no cases")

    def test_a_baseline_of_a_plugin_needs_that_plugin(self):
        suite = self.suite({"kind": "point"})
        self.compare("--suite", suite, "--plugin", EXAMPLE, "--save", "base")
        self.gate(0, "base", "--plugin", shutil.copy(EXAMPLE, self.folder / "moved.so"))
        self.gate(3, "base")
        self.assertRegex(self.printed, "plug-in example.*head has no plug-in: give it with")
        self.gate(3, "base", "--plugin", LIBRARY)
        self.assertIn("plug-in example, and head is another, wrapped", self.printed)

    def test_a_plugin_answers_only_its_own_rows_of_a_sweep(self):
        self.start(PROGRAM, "sweep", "--suite", self.suite({"kind": ["point", "ray"]}),
                   "--plugin", EXAMPLE, "--repetitions", 1, "--json", "sweep.json")
        self.gate(0, "sweep.json", "--plugin", EXAMPLE)
        pairs = [(case["base"]["backend"], case["head"]["backend"])
                 for case in self.read("gate.json")["cases"]]
        self.assertEqual([base == head for base, head in pairs], [True] * 3)
        self.assertIn(("example", "example"), pairs)

    def test_a_sweep_serves_as_a_baseline(self):
        self.start(PROGRAM, "sweep", "--suite", self.suite({"kind": "distance", "method": "march"}),
                   "--repetitions", 1, "--json", "sweep.json")
        self.assertEqual(self.gate(0, "sweep.json")["distance"]["verdict"], "ok")


if __name__ == "__main__":
    unittest.main()
