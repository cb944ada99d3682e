"""A verdict follows from the answers, and a check that judges nothing does not pass."""
import math
import os
import unittest

from program import ProgramTest, find

UNCAPPED_PLUGIN = os.environ["UNCAPPED_PLUGIN"]
UNTIMED = "--repetitions 0"


def suite(*cases, **defaults):
    return {"format": "hitmask-suite", "version": 1, "cases": list(cases),
            "defaults": {"map": "posts:128", "queries": 256, **defaults}}


class Verdicts(ProgramTest):
    def scored(self, line, rows, **options):
        return self.json(f"score {line}", stdin="\n".join(rows), **options)["results"][0]

    def test_a_tunnel_is_an_answer_beyond_the_first_wall(self):
        self.write("walls.txt", ("." * 10 + "#" * 8 + "." * 6 + "#" + "." * 15 + "\n") * 9)
        for kind, header, query, inside, beyond in [
                ("ray", "x,y,dx,dy", "0.5,4.5,1,0", (9.5, 12, 17.5), (17.6, 23.5, 50)),
                ("ray", "x,y,dx,dy", "39.5,4.5,-1,0", (14.5, 15.5), (15.6, 22)),
                ("cast", "x,y,r,dx,dy", "2,4.5,2,1,0", (6, 11, 17.9), (18.1, 20, 50)),
                ("cast", "x,y,r,dx,dy", "2,-1,2,1,0", (6.3, 17.7), (17.8, 21)),
                ("cast", "x,y,r,dx,dy", "2,4.5,3.5,1,0", (4.5, 20, 26.4), (26.6,))]:
            sampled = "march" if kind == "ray" else "substep"
            for how in "", f"--method {sampled} --step 0.25", f"--method {sampled} --step 20":
                for answers, tunnels in (inside, 0), (beyond, len(beyond)):
                    rows = [f"{header},distance", *(f"{query},{answer}" for answer in answers)]
                    with self.subTest(query=query, how=how, answers=answers):
                        row = self.scored(f"{kind} --map walls.txt {how}", rows)
                        self.assertEqual(row["tunnelled"], tunnels)

    def test_what_lies_beyond_the_reach_counts_as_nothing_found(self):
        self.write("far.txt", "." * 236 + "#\n")
        self.write("deep.txt", "#" * 236 + ".\n")
        for line, header, row in [
                ("ray --map far.txt", "x,y,dx,dy,distance", "0,0.5,1,0,236"),
                ("distance --map far.txt", "x,y,distance", "0,0.5,inf"),
                ("nearest --map far.txt", "x,y,distance,nx,ny", "0,0.5,236,236,0.5"),
                ("nearest --map far.txt", "x,y,distance,nx,ny", "186,0.5,50,236,0.5"),
                ("signed --map deep.txt --outside solid", "x,y,distance,gx,gy", "1,0.5,-235,1,0")]:
            scored = self.scored(f"{line} --max-error 0", [header, row])
            self.assertEqual((scored["wrong"], scored["error_max"]), (0, 0), line)
        near = ["x,y,dx,dy,distance", "200,0.5,1,0,236"]
        self.assertEqual(self.scored("ray --map far.txt", near)["error_max"], 14)

    def test_a_push_beyond_the_reach_counts_as_no_place_found(self):
        self.write("deep.txt", ("#" * 100 + "." * 9 + "\n") * 9)
        line = "push --map deep.txt --outside solid"
        far = self.scored(f"{line} --max-error 0", ["x,y,r,x,y", "10,4.5,1,101,4.5"])
        self.assertEqual((far["wrong"], far["error_max"]), (0, 0))
        self.assertEqual(self.scored(line, ["x,y,r,x,y", "90,4.5,1,200,4.5"])["wrong"], 1)

    def test_a_move_may_be_longer_than_the_reach(self):
        far = self.scored("move --map rooms:64 --max-error 0",
                          ["x,y,r,dx,dy,x,y,nx,ny", "-200,-200,2,80,0,-120,-200,0,0"])
        self.assertEqual((far["wrong"], far["error_max"]), (0, 0))

    def test_a_plug_in_may_look_beyond_the_reach(self):
        self.write("wall.txt", ("#" + "." * 299 + "\n") * 9)
        rows = self.json(f"sweep distance --shape point --method exact --map wall.txt {UNTIMED} "
                         "--max-error 0 --html page.html --plugin", UNCAPPED_PLUGIN)["results"]
        (row,) = find(rows, backend="uncapped")
        self.assertEqual((row["wrong"], row["error_max"]), (0, 0))

    def test_a_header_in_metres_decides_whether_a_step_is_too_short(self):
        self.write_scales()
        self.write("m.csv", "x_m,y_m,dx,dy,distance\n0.5,1,1,0,0.45\n")
        self.write("px.csv", "x,y,dx,dy,distance\n10,20,1,0,9\n")
        how = "--map fine.yaml --method march --step 0.01"
        for command in "query ray", "score ray", f"sweep ray {UNTIMED} --input", "run ray --input":
            self.hitmask(f"{command} m.csv {how}")
            self.assert_refused(f"{command} px.csv {how}", "--step is 0.01 pixels")
        answer = self.hitmask(f"query ray {how}", stdin=self.read("m.csv")).split()[1]
        self.assertAlmostEqual(float(answer), 0.45, delta=0.011)
        self.write("suite.json", suite({"kind": "ray", "method": "march", "step": 0.01},
                                       map="fine.yaml", input="m.csv"))
        self.hitmask(f"sweep --suite suite.json {UNTIMED}")

    def test_query_caps_an_exact_distance_only_if_asked(self):
        self.write("far.txt", "." * 236 + "#\n")
        rays = "x,y,r,dx,dy\n0,0.5,0,1,0\n0,0.5,0,-1,0\n"
        for how, answers in [("ray", "236 inf"), ("ray --backend classic", "236 inf"),
                             ("ray --reach 100", "100 100"), ("ray --method march", "50 50"),
                             ("distance", "236 236"), ("distance --method march", "50 50")]:
            printed = self.hitmask(f"query {how} --map far.txt", stdin=rays)
            self.assertEqual(printed.split()[1:], answers.split(), how)

    def test_a_scan_has_as_many_beams_as_its_file(self):
        poses = self.hitmask("generate scan --map posts:128 --queries 20")
        for beams in 1, 30, 90:
            answers = self.hitmask(f"query scan --map posts:128 --beams {beams}", stdin=poses)
            rows = [",".join(pair) for pair in zip(poses.splitlines(), answers.splitlines())]
            row = self.scored("scan --map posts:128 --max-error 0", rows)
            self.assertEqual((row["scored_answers"], row["wrong"]), (20 * beams, 0))
        self.assert_refused("score scan --map posts:128 --beams 61", "90", stdin="\n".join(rows))

    def test_a_budget_that_judges_nothing_is_bad_usage(self):
        self.write("hits.csv", "x,y,r,hit\n1,1,1,0\n")
        self.write("idle.json", suite({"kind": "circle"}, **{"max-error": 1}))
        for line, phrase in [("score circle hits.csv --max-error 1", "--max-miss"),
                             ("sweep circle --max-error 1 --max-tunnel 1", "--max-depth"),
                             ("sweep circle ray --max-miss 1 --filter ^ray", "--max-tunnel"),
                             ("sweep contacts --max-miss 1", "--max-miss"),
                             ("sweep --suite idle.json", "idle.json"),
                             ("compare --self --suite idle.json", "idle.json")]:
            self.assert_refused(line, "nothing would be judged", phrase)
        self.hitmask(f"sweep circle --map posts:64 --max-error 1 --max-miss 50 {UNTIMED}")

    def test_the_gate_holds_head_to_a_suites_budgets(self):
        ring = {"kind": "circle", "method": "ring", "samples": 4}
        self.write("tight.json", suite(ring, {"kind": "circle"}, **{"max-miss": 1}))
        self.write("loose.json", suite(ring, **{"max-miss": 99}))
        line = "compare --self --tolerance 1000 --suite"
        over, exact = self.json(f"{line} tight.json", status=1)["cases"]
        self.assertEqual((over["verdict"], exact["verdict"]), ("over budget", "ok"))
        self.assertIn("misses", over["detail"])
        self.hitmask(f"{line} loose.json")
        self.hitmask(f"{line} loose.json --max-miss 1", status=1)
        self.hitmask("compare --suite tight.json --save base.json", status=1)

    def test_a_stored_sweep_gates_though_most_of_its_settings_are_over_its_budget(self):
        self.hitmask(f"sweep circle --map posts:64 --max-miss 5 --json base.json {UNTIMED}")
        self.hitmask("compare base.json")

    def write_scales(self):
        for name, resolution in ("fine", 0.05), ("coarse", 0.1):
            self.write(f"{name}.pgm", "P2 40 40 255\n" + ("255 " * 19 + "0 " + "255 " * 20) * 40)
            self.write(f"{name}.yaml", f"image: {name}.pgm\nresolution: {resolution}\nnegate: 0\n"
                       "origin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.19\n")

    def test_on_maps_of_two_scales_a_setting_keeps_the_unit_that_it_was_given_in(self):
        self.write_scales()
        line = f"sweep ray --map fine.yaml --map coarse.yaml --units world {UNTIMED}"
        text = self.hitmask(f"{line} --step 4px,0.3")
        heading, _, columns, _, *marches = text.split("at its worst")[1].splitlines()[:6]
        self.assertIn("within 1 px", heading)
        ends = {unit: columns.index(unit) + len(unit) for unit in ("step px", "step m")}
        self.assertEqual({(row[:ends["step px"]].split()[-1], row[:ends["step m"]].split()[-1])
                          for row in marches}, {("4", "4"), ("march", "0.3")})

    def test_a_table_in_metres_has_its_steps_in_metres(self):
        self.write_scales()
        line = f"sweep ray --map fine.yaml --units world --method march {UNTIMED}"
        lines = self.hitmask(line).splitlines()
        self.assertIn("step m", lines[2])
        steps = {float(row.split()[1]) for row in lines if row.startswith("march")}
        pixels = {row["step"] for row in find(self.json(line)["results"], method="march")}
        self.assertTrue(all(map(math.isclose, sorted(steps), (0.05 * p for p in sorted(pixels)))))


if __name__ == "__main__":
    unittest.main()
