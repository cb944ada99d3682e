"""`generate` and `score`: another program's answers, held against the exact ones."""
import os
import re
import unittest

from program import BRIEF, FAULTY_PLUGIN, ProgramTest, find, strict_json

MAP = "--map posts:128"


class Scoring(ProgramTest):
    def answered(self, kind, where=MAP, how="", count=500):
        """Writes answers.csv from `generate` and `query`, and returns its lines."""
        queries = self.hitmask(f"generate {kind} {where} --queries {count}")
        answers = self.hitmask(f"query {kind} {where} {how}", stdin=queries)
        lines = [",".join(pair) for pair in zip(queries.splitlines(), answers.splitlines())]
        self.write("answers.csv", "\n".join(lines))
        return lines

    def scored(self, line, **options):
        (row,) = self.json(f"score {line}", **options)["results"]
        return row

    def test_score_gives_what_sweep_gives(self):
        for kind, how in [("circle", "--method ring --samples 6"), ("overlap", "--method bounds"),
                          ("ray", "--method march --step 3")]:
            self.answered(kind, how=how)
            row = self.scored(f"{kind} answers.csv {MAP} {how}")
            swept = self.json(f"sweep {kind} {MAP} {how} --queries 500 --repetitions 0")["results"]
            for key in ("checksum missed false_hits true_hits depth_max error_mean error_p99 "
                        "tunnelled lookups worst").split():
                self.assertEqual(row.get(key), swept[0].get(key), key)
            self.assertTrue(row["worst"])

    def test_one_list_of_options_serves_generate_and_score(self):
        how = f"{MAP} --method ring --samples 6"
        options = f"{how} --radius 4:8 --placement moving --speed 2 --queries 300 --seed 7 " \
            "--max-miss 99"
        queries = self.start(f"generate circle {options}")
        answers = self.hitmask(f"query circle {how}", stdin=queries.stdout)
        rows = "\n".join(map(",".join, zip(queries.stdout.split(), answers.split())))
        scored = self.start(f"score circle {options} --json -", stdin=rows)
        self.assertEqual((queries.stderr, scored.stderr, scored.returncode), ("", "", 0))
        swept = self.json(f"sweep circle {options} --repetitions 0")["results"][0]
        self.assertEqual(strict_json(scored.stdout)["results"][0]["missed"], swept["missed"])
        self.assertEqual(*(re.findall(r"(?m)^  --[\w-]+", self.hitmask(f"{command} --help"))
                           for command in ("generate", "score")))

    def test_every_kind_scores_its_own_answers_as_right_in_pixels_and_metres(self):
        self.write_world()
        kinds = self.start("query none").stderr.split("the kinds are ")[1].replace(",", "").split()
        for kind in sorted(set(kinds) - {"contacts", "agents"}):
            in_metres = kind not in ("box-pair", "overlap", "box-move", "walk")
            for where in [MAP] + in_metres * ["--map world.yaml --units world"]:
                with self.subTest(kind=kind, where=where):
                    self.answered(kind, where, "--backend classic", 100)
                    self.assertEqual(self.scored(f"{kind} answers.csv {where}")["wrong"], 0)

    def test_the_budget_decides_the_status_and_the_page_is_drawn(self):
        self.answered("circle", how="--method ring --samples 6")
        self.hitmask(f"score circle answers.csv {MAP} --max-miss 90")
        text = self.hitmask(f"score circle - {MAP} --max-miss 1", status=1,
                            stdin=self.read("answers.csv"))
        self.assertIn("It does not meet the budget", " ".join(text.split()))
        self.hitmask(f"score circle answers.csv {MAP} --json out.json")
        self.hitmask("report out.json --html out.html")
        self.assertIn("Where the program behind answers.csv errs", self.read("out.html"))
        self.assertIn("a missed collision", self.read("out.html"))

    def test_a_loop_without_a_normal_is_scored_on_position(self):
        for kind in "move", "box-move", "walk", "signed":
            where = MAP + " --placement moving"
            queries = self.hitmask(f"generate {kind} {where} --queries 300")
            answers = self.hitmask(f"query {kind} {MAP} --backend classic", stdin=queries)
            lines = [f"{query},{answer.rsplit(',', 2)[0]}"
                     for query, answer in zip(queries.splitlines(), answers.splitlines())]
            lines[1] = lines[1].rsplit(",", 1)[0] + ",9999"
            self.write("answers.csv", "\n".join(lines))
            row = self.scored(f"{kind} answers.csv {MAP}")
            self.assertEqual((row["wrong"], row.get("direction_error_max")), (1, None), kind)

    def test_a_later_column_counts(self):
        header, *lines = self.answered("nearest")
        self.write("answers.csv",
                   "\n".join([header] + [line.rsplit(",", 2)[0] + ",0,0" for line in lines]))
        row = self.scored(f"nearest answers.csv {MAP} --max-error 1", status=1)
        self.assertEqual((row["error_max"], row["wrong"]), (0, 500))
        self.assertGreater(row["point_error_p99"], 100)

    def test_cells_as_other_languages_write_them(self):
        self.write("wall.txt", "...#")
        for kind, text, wrong in [("point", "hit;x;y\nTrue;3,5;0,5\nfalse;0;0\n;1;0", 1),
                                  ("ray", "# x y dx dy distance\n0 0 -1 0 inf\n0 0 1 0 3e0", 0)]:
            self.assertEqual(self.scored(f"{kind} --map wall.txt", stdin=text)["wrong"], wrong)

    def test_faults_are_named(self):
        for text, phrase in [("1,1,1,0", "no header"), ("x,y,r\n1,1,1", "named hit"),
                             ("x,y,r,hit,hit\n1,1,1,0,0", "two columns"),
                             ("x,y,r,hit\n1,1,1,0\n1,1,1,0.5", ":3: column hit: 0.5 is not 0 or 1"),
                             ("x,y,r,hit\n1,1,1,maybe", ":2: column hit")]:
            self.assert_refused(f"score circle {MAP}", phrase, stdin=text)
        self.assert_refused("score contacts", "list", stdin="x,y,r\n")
        self.assert_refused("generate agents", "no queries")

    def test_a_plug_in_that_writes_nothing_is_wrong_everywhere(self):
        done = self.start(f"sweep circle --method exact {MAP} --queries 300 {BRIEF} --max-miss 50 "
                          "--json out.json --plugin", FAULTY_PLUGIN,
                          env={**os.environ, "FAULT": "silent"})
        self.assertEqual((done.returncode, done.stderr.count("without an answer")), (1, 1))
        (row,) = find(self.json("report out.json", status=1)["results"], backend="faulty")
        self.assertEqual((row["missed"] + row["false_hits"], row["wrong"]), (300, 300))


if __name__ == "__main__":
    unittest.main()
