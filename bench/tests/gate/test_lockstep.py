"""The gate's logic and its outputs, on scripted workers with known timings."""
import json
import shlex
import sys
import unittest
from xml.etree import ElementTree

from driving import HERE, PROGRAM, Case

OTHER_BITS = "0123456789abcdef"


class Scripted(Case):
    def side(self, name, script):
        for kept in self.folder.glob(f"{name}.json.*"):
            kept.unlink()
        words = [sys.executable, "-IS", HERE / "scripted_worker.py",
                 self.write(f"{name}.json", script)]
        return [f"--{name}",
                self.executable(name, f"#!/bin/sh\nexec {shlex.join(map(str, words))}\n")]

    def sides(self, head, base=None):
        return [*self.side("base", base or {}), *self.side("head", head),
                "--suite", self.suite({"kind": ["point", "ray"]})]

    def expect(self, status, verdict, point, *options, base=None):
        """Head's `point` follows the script, and `ray`, which comes after it, must be unharmed."""
        cases = self.gate(status, *self.sides({"point": point}, {"point": base or {}}), *options)
        self.assertEqual((cases["point"]["verdict"], cases["ray"]["verdict"]), (verdict, "ok"))
        self.assertEqual(cases["ray"]["rounds"], 6)
        return cases["point"]


class Timing(Scripted):
    def test_equal_sides_pass_in_the_least_rounds(self):
        point = self.expect(0, "ok", {})
        self.assertEqual([point[key] for key in ("ratio", "ratio_low", "ratio_high", "rounds")],
                         [1, 1, 1, 6])
        self.assertAlmostEqual(point["head"]["ns_per_query"], 1000)

    def test_a_slowdown_is_confirmed_on_fresh_processes(self):
        point = self.expect(1, "slower", {"rounds": [1.05]})
        self.assertAlmostEqual(point["ratio"], 1.05)
        self.assertEqual(point["rounds"], 6 + 8)
        self.assertEqual((self.folder / "head.json.starts").stat().st_size, 1 + 6 + 8)

    def test_a_suspicion_that_does_not_come_back_is_dropped(self):
        point = self.expect(0, "ok", {"rounds": [1.3] * 6 + [1]})
        self.assertEqual((point["ratio_high"], point["rounds"]), (1, 6 + 8))

    def test_the_tolerance_forgives(self):
        self.expect(0, "ok", {"rounds": [1.019]})
        self.expect(0, "ok", {"rounds": [1.09]}, "--tolerance", 10)

    def test_a_gain_passes(self):
        self.expect(0, "faster", {"rounds": [0.5]})

    def test_a_wild_process_adds_rounds(self):
        point = self.expect(0, "ok", {"rounds": [2, 1]})
        self.assertEqual((point["ratio_high"], point["rounds"]), (1, 9))

    def test_a_lucky_process_does_not_hide_a_slowdown(self):
        self.expect(1, "slower", {"rounds": [0.5, 1.1]})

    def test_lasting_noise_is_inconclusive(self):
        point = self.expect(3, "inconclusive", {"cycle": [0.8, 1.2]}, "--max-rounds", 10)
        self.assertEqual(point["rounds"], 10)

    def test_interruptions_and_shared_drift_cancel(self):
        short = {"rounds": [0.01], "drift": 1.04}
        point = self.expect(0, "ok", {**short, "interrupted_every": 7}, base=short)
        self.assertAlmostEqual(point["ratio"], 1)

    def test_both_sides_get_the_same_work(self):
        self.expect(1, "slower", {"rounds": [3]})
        base, head = ((self.folder / f"{side}.json.log").read_text() for side in ("base", "head"))
        self.assertEqual(base, head)
        examine = json.loads(head.splitlines()[1])
        self.assertEqual(examine["settings"]["kind"], "point")
        self.assertNotIn("seed", examine["settings"])

    def test_self_says_what_it_can_detect(self):
        # Both sides share the script, so each round's ratio is 1.01 or its inverse.
        head = self.side("head", {"point": {"cycle": [1, 1.01]}})
        cases = self.gate(0, "--self", *head, "--suite", self.suite({"kind": "point"}))
        self.assertAlmostEqual(cases["point"]["detects"], 1.02 * 1.01 - 1)
        self.assertIn("slowdown of about 3.02%", self.printed)


class Failing(Scripted):
    def test_changed_answers_are_not_timed(self):
        point = self.expect(1, "changed answers", {"row": {"checksum": OTHER_BITS}})
        self.assertEqual(point["rounds"], 0)

    def test_answers_may_change_only_if_asked_and_no_worse(self):
        for missed, status, verdict in (4, 0, "ok"), (6, 1, "more error"):
            self.expect(status, verdict, {"row": {"checksum": OTHER_BITS, "missed": missed}},
                        "--answers", "no-worse", base={"row": {"missed": 5}})
        self.expect(1, "changed answers", {"row": {"checksum": OTHER_BITS}}, "--answers=no-worse")

    def test_a_row_that_was_cut_short_is_not_run(self):
        self.compare("--head", self.side("base", {"point": {"row": {"cut_short": True}}})[1],
                     "--suite", self.suite({"kind": ["point", "ray"]}), "--save", "saved")
        cases = self.gate(3, "saved", *self.side("head", {"point": {"examine": "crash"}}))
        self.assertEqual([case["verdict"] for case in cases.values()], ["inconclusive", "ok"])
        self.assertIn("cut short", cases["point"]["detail"])

    def test_lengths_may_err_more_by_rounding_alone(self):
        """Epsilon is 2^-20 x (128 across + 128 gone) here."""
        base = {"map_width": 128, "map_height": 128, "error_max": 1}
        for more, status, verdict in (2.4e-4, 0, "ok"), (2.5e-4, 1, "more error"):
            self.expect(status, verdict,
                        {"row": {**base, "checksum": OTHER_BITS, "error_max": 1 + more}},
                        "--answers", "no-worse", base={"row": base})

    def test_a_map_that_is_read_differently_fails(self):
        self.expect(1, "changed answers", {"row": {"map_crc32": "1"}},
                    base={"row": {"map_crc32": "2"}})

    def test_unsteady_answers_fail(self):
        self.expect(1, "failed", {"later_checksum": OTHER_BITS})

    def test_a_missing_case_fails_and_a_new_one_passes(self):
        self.expect(1, "missing", {"examine": "unsupported"})
        self.expect(1, "missing", {"examine": "unsupported"}, base={"examine": "unsupported"})
        self.expect(0, "new", {}, base={"examine": "unsupported"})

    def test_head_may_not_break_at_any_step(self):
        for step, how, phrase in [
                ("examine", "crash", "crashed"), ("open", "exit", "exited with status 0"),
                ("run", "crash", "crashed"), ("close", "crash", "crashed"),
                ("run", "babble", "JSON"), ("run", "empty", "seconds"),
                ("examine", "empty", "reply"), ("examine", "error", "scripted")]:
            with self.subTest(step=step, how=how):
                self.assertIn(phrase, self.expect(1, "failed", {step: how})["detail"])

    def test_a_hang_fails(self):
        self.assertIn("hung", self.expect(1, "failed", {"run": "hang"}, "--timeout", 2)["detail"])

    def test_a_broken_base_is_inconclusive(self):
        self.expect(3, "inconclusive", {}, base={"examine": "crash"})
        self.expect(3, "inconclusive", {}, base={"run": "crash"})

    def test_a_bad_exit_fails(self):
        self.gate(1, *self.sides({"process": {"status": 23}}))
        self.assertIn("exited with status 23", self.printed)

    def test_comparing_nothing_never_passes(self):
        new = {"examine": "unsupported"}
        self.gate(3, *self.sides({}, {"point": new, "ray": new}))
        self.assertIn("No case was compared", self.printed)
        self.assert_refused(self.compare(*self.sides({}), "--filter", "none"), "no case")
        self.assert_refused(self.compare(*self.sides({}), "--shard", "3/3"), "no cases")
        self.assert_refused(self.compare("--self", "--suite", self.suite()), "suite.json")

    def test_an_unknown_protocol_is_refused(self):
        for version in 1, 3:
            self.assert_refused(self.compare(*self.sides({"process": {"version": version}})),
                                f"version {version} of the gate's protocol, and this program "
                                "version 2; rebuild it")
        self.assert_refused(self.compare("--base", "true"), "does not answer as a hitmask worker")
        self.assert_refused(self.compare("--base", "./absent"), "cannot start ./absent")


class Interrupted(Scripted):
    """The scripted worker sends Ctrl-C to the gate at a chosen step, and then hangs."""

    def verdicts(self, status, *words):
        cases = self.gate(status, *words)
        self.assertIs(self.read("gate.json")["interrupted"], True)
        self.assertIn("Interrupted, so these results are partial.", self.printed)
        self.assertEqual(self.start(PROGRAM, "report", "gate.json").returncode, status)
        return [(case["verdict"], case["rounds"]) for case in cases.values()]

    def test_finished_cases_and_rounds_are_kept(self):
        sides = self.sides({"ray": {"close": "ctrl-c", "from_round": 6, "rounds": [1.01]}})
        self.assertEqual(self.verdicts(3, *sides), [("ok", 6), ("inconclusive", 5)])
        self.assertAlmostEqual(self.read("gate.json")["cases"][1]["ratio"], 1.01)

    def test_no_side_is_blamed_at_any_step(self):
        for step in "examine", "open", "run":
            for sides in ({"point": {step: "ctrl-c"}}, {}), ({}, {"point": {step: "ctrl-c"}}):
                self.assertEqual(self.verdicts(3, *self.sides(*sides)), [("inconclusive", 0)] * 2)
        self.verdicts(3, *self.sides({"process": {"hello": "ctrl-c"}}))

    def test_a_failure_that_was_found_stands(self):
        sides = self.sides({"point": {"row": {"checksum": OTHER_BITS}}, "ray": {"run": "ctrl-c"}})
        self.assertEqual(self.verdicts(1, *sides), [("changed answers", 0), ("inconclusive", 0)])

    def test_a_partial_baseline_says_so_and_replaces_no_other(self):
        head = self.side("head", {"ray": {"examine": "ctrl-c"}})
        suite = ["--suite", self.suite({"kind": ["point", "ray"]})]
        self.assertEqual(self.compare(*head, *suite, "--save", "part").returncode, 3)
        self.assertEqual(self.read("part")["failures"], ["interrupted, with 1 of 2 cases recorded"])
        self.compare("--head", self.side("base", {})[1], *suite, "--save", "whole")
        self.assertIn("left as it was", self.compare(*head, *suite, "--save", "whole").stderr)
        self.assertEqual(self.verdicts(3, "whole", *head), [("ok", 0), ("inconclusive", 0)])


class Outputs(Scripted):
    def test_every_format_holds_the_findings(self):
        self.gate(1, *self.sides({"point": {"rounds": [1.25]}, "process": {"run": {"cpu": "<b>"}}}),
                  "--markdown", "md", "--junit", "xml", "--bencher", "bencher",
                  "--github-benchmark", "github", "--save", "saved")
        self.assertTrue(self.printed.endswith("Failed: 1 slower, 1 ok."))
        markdown = (self.folder / "md").read_text()
        self.assertTrue(markdown.startswith("### Failed"))
        self.assertIn("| slower | 1,000 | 1,250 | 1.250 | 1.250-1.250 | 14 | point/", markdown)
        self.assertIn("The CPU differs", markdown)
        self.assertNotIn("<b>", markdown)

        suite = ElementTree.parse(self.folder / "xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures")], ["3", "2"])
        self.assertEqual([len(test) for test in suite], [1, 0, 1])
        self.assertRegex(suite[0][0].text, "^slower: 25.0% slower")
        self.assertEqual(suite[0][0].get("message"), suite[0][0].text)
        name = suite[0].get("name")
        self.assertAlmostEqual(self.read("bencher")[name]["latency"]["lower_value"], 1250)
        self.assertAlmostEqual(self.read("bencher")[name]["ratio"]["value"], 1.25)
        self.assertEqual(self.read("github")[0],
                         {"name": f"{name} latency", "unit": "ns", "value": 1250, "range": "± 0"})
        self.assertAlmostEqual(self.read("saved")["results"][0]["ns_per_query"], 1250)

    def test_junit_keeps_text_as_text_and_inconclusive_as_an_error(self):
        odd = "a <\"map\"> & \x07\uffff"
        sides = self.sides({}, {"point": {"examine": "error"}})
        self.suite({"kind": "point", "map": odd})
        (self.folder / odd).write_text("0,1\n")
        self.gate(3, *sides, "--junit", "xml")
        test = ElementTree.parse(self.folder / "xml").find("testsuite/testcase")
        self.assertIn('a <"map"> & ', test.get("name"))
        self.assertEqual(test[0].tag, "error")


if __name__ == "__main__":
    unittest.main()
