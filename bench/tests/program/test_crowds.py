"""Crowds that seek and chase: their inputs, their figures, the advice, traces and plug-ins."""
import collections
import json
import os
import random
import unittest

from program import BRIEF, ProgramTest, backends, find

GREEDY = os.environ["GREEDY_PLUGIN"]
FIGURES = "arrivals_per_tick", "detour", "stalled", "collisions", "unreachable", "standing"
ROOMS = ["....#.....", "....#.....", "..........", "....#.....", "....#.....", "#####.####",
         ".........."]
STEPS = (1, 0), (-1, 0), (0, 1), (0, -1)


def figures(row):
    return {name: row.get(name) for name in FIGURES}


def distances(goal):
    found, queue = {goal: 0}, collections.deque([goal])
    while queue:
        x, y = at = queue.popleft()
        for to in ((x + dx, y + dy) for dx, dy in STEPS):
            if 0 <= to[1] < len(ROOMS) and to[0] >= 0 and ROOMS[to[1]][to[0]:to[0] + 1] == ".":
                if to not in found:
                    found[to] = found[at] + 1
                    queue.append(to)
    return found


def paths_of(trace):
    """For each agent, its cell and its goal at each tick."""
    paths = collections.defaultdict(list)
    for line in trace.splitlines()[1:]:
        _, agent, x, y, *goal = map(int, line.split(","))
        paths[agent].append(((x, y), tuple(goal)))
    return list(paths.values())


def judge(trace):
    """Arrivals a tick, detour and stalled, from their definitions."""
    paths, trips, stalled = paths_of(trace), [], 0
    ticks = len(paths[0]) - 1
    for path in paths:
        began, arrived = 0, False
        for tick in range(1, ticks + 1):
            goal = path[tick - 1][1]
            if path[tick][0] == goal and not arrived:
                trips.append((tick - began, distances(goal)[path[began][0]]))
                arrived = True
            if path[tick][1] != goal:
                began, arrived = tick, False
        table = distances(path[-1][1])
        left = [table[at] for at, _ in path[began:]]
        stalled += len(left) > 100 and 0 < min(left[-100:]) >= min(left[:-100])
    took, steps = map(sum, zip(*trips))
    return len(trips) / ticks, took / steps, stalled / len(paths)


class Crowds(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("rooms.txt", "\n".join(ROOMS) + "\n")
        self.write("open.txt", ("." * 8 + "\n") * 8)
        self.seek = "--map rooms.txt --policy seek"

    def row(self, options, name="auto", **more):
        return self.json(f"agents {options} --repetitions 0 --filter backend:{name}",
                         **more)["results"][0]

    def score(self, rows, options="", status=0):
        trace = "tick,agent,x,y\n" + "".join(
            f"{tick},{agent},{cell}\n" for agent, path in enumerate(rows)
            for tick, cell in enumerate(path.split()))
        return self.json(f"score agents - --map rooms.txt {options}", stdin=trace,
                         status=status)["results"][0]

    def test_live_runs_and_traces_have_the_figures_of_the_definitions(self):
        for rule, name, more in [("yield", "auto", ""), ("yield", "plain", ""),
                                 ("wait", "auto", ""), ("pass", "auto", "--goals 3"),
                                 ("yield", "auto", "--arrival stay --routes lanes")]:
            with self.subTest(f"{rule} {name} {more}"):
                line = f"{self.seek} --agents 20 --conflicts {rule} --backend {name} {more}"
                trace = self.hitmask(f"run agents {line} --ticks 300 --trace -")
                live = self.row(f"{line} --horizon 300", name)
                for figure, wanted in zip(FIGURES, judge(trace)):
                    self.assertAlmostEqual(live[figure], wanted, msg=figure)
                header, *lines = trace.splitlines()
                random.Random(1).shuffle(lines)
                scored = self.json(f"score agents - --map rooms.txt --conflicts {rule}",
                                   stdin="\n".join([header, *lines]))["results"][0]
                self.assertEqual(figures(scored), figures(live))
                self.assertEqual(live["collisions"] > 0, rule == "pass")
                self.assertTrue(rule != "wait" or live["stalled"] > 0.5)

    def test_a_run_is_the_same_on_every_backend_and_thread_count(self):
        for options in "seek --routes traffic", "chase --replan 3", "random --conflicts yield":
            line = f"run agents --map maze:64 --agents 300 --directions 8 --policy {options}"
            ways = [f"--backend {name}" for name in backends()] + ["--threads 2 --repeat 2"]
            self.assertEqual(len({self.hitmask(f"{line} {way}") for way in ways}), 1, options)

    def test_what_was_not_asked_for_is_left_out_if_it_does_not_fit(self):
        rows = self.json("agents --map - --agents 99 --directions 4 --repetitions 0",
                         stdin=self.read("rooms.txt"))["results"]
        self.assertEqual({row.get("conflicts", "pass") for row in rows}, {"pass"})
        self.assertIn("do not fit", self.start(f"agents {self.seek} --agents 99").stderr)

    def test_wait_is_exclusive(self):
        line = "run agents --map maze:64 --agents 300"
        self.assertEqual(self.hitmask(f"{line} --exclusive"),
                         self.hitmask(f"{line} --conflicts wait"))
        self.assert_refused(f"{line} --exclusive --conflicts yield", "--exclusive")

    def test_goals_can_be_reached_and_teams_share_them(self):
        self.write("split.txt", "..#....\n" * 3)
        line = "run agents --map split.txt --policy seek --ticks 99 --trace -"
        paths = paths_of(self.hitmask(f"{line} --agents 5 --goals 3"))
        self.assertTrue(all(at[0] > 2 for path in paths for at, _ in path))
        self.assertEqual(len({goal for path in paths for _, goal in path}), 3)
        path, = paths_of(self.hitmask(f"{line} --input -", stdin="x,y\n0,0\n"))
        self.assertEqual({goal for _, goal in path}, {(x, y) for x in (0, 1) for y in range(3)})
        row = self.row("--map split.txt --policy seek --input -", stdin="0,0,6,0\n3,0,5,0\n")
        self.assertEqual([row[name] for name in FIGURES[:5]], [0.001, 1, 0.5, 0, 1])

    def test_a_chased_target_runs_and_its_catchers_start_again(self):
        line = "--map rooms.txt --policy chase --agents 10 --conflicts pass --replan"
        often, seldom, standing = (self.row(f"{line} {ticks}") for ticks in (1, 40, 0))
        self.assertEqual(standing["arrivals_per_tick"], 0.01)
        self.assertGreater(often["arrivals_per_tick"], 1)
        self.assertLess(seldom["arrivals_per_tick"], often["arrivals_per_tick"] / 2)
        self.assertEqual(self.row(f"{line} 1 --backend classic", "classic")["checksum"],
                         often["checksum"])
        self.assertNotIn("visited", often)

    def scenario(self, *rows, name="rooms.map", size="10\t7"):
        self.write("a.scen", "version 1\n" + "".join(
            f"0\t{name}\t{size}\t" + row.replace(" ", "\t") + "\n" for row in rows))
        return f"run agents {self.seek} --input a.scen --ticks 30 --trace -"

    def test_a_scenario_gives_its_first_rows_and_they_stay(self):
        rows = "0 2 9 2 9", "9 2 0 2 9", "0 6 3 6 3"
        for name in "maps/rooms.map", "renamed.map":
            paths = paths_of(self.hitmask(self.scenario(*rows, name=name), "--agents", 2))
            self.assertEqual([path[-1] for path in paths], [((9, 2), (9, 2)), ((0, 2), (0, 2))])
        self.assertEqual(len(paths_of(self.hitmask(self.scenario(*rows)))), 3)
        self.assert_refused(self.scenario(*rows) + " --agents 4", "has 3 agents")

    def test_bad_agents_are_refused_with_their_line(self):
        self.assert_refused(self.scenario("0 2 9 2 9", size="32\t32"), "a.scen:2", "32 x 32")
        self.assert_refused(self.scenario("0 2 9 2 9", "0 0 9 0 9", name="other.map"),
                            "a.scen:3", "other.map")
        self.assert_refused(self.scenario("0 2 9 2 9", "0 0 4 0 4"), "a.scen:3", "goal", "wall")
        self.assert_refused(self.scenario("0 2 9 2"), "a.scen:2", "length")
        line = f"run agents {self.seek} --input -"
        for text, words in [("X,Y,Goal X,Goal Y\n0,0,1,1\n1,0,4,1\n", ":3: the goal at 4,1"),
                            ("x,y,goal_x,goal_y\n0,0,1,1\n0,0,2,1\n", ":3: a second agent"),
                            ("x,y,goal_y\n0,0,1\n", ":1: a goal needs both")]:
            self.assert_refused(line, words, stdin=text)

    def test_goals_past_the_memory_are_refused(self):
        line = "run agents --map posts:256 --scale 16 --policy seek --agents 4000000"
        for name in "auto", "plain":
            self.assert_refused(f"{line} --backend {name}", "limit of", "--goals")

    def test_each_breach_in_a_trace_is_found(self):
        diagonal = "--directions 8"
        for paths, options, collisions in [(["0,0 1,0", "2,0 1,0"], "", 1),
                                           (["0,0 1,0", "1,0 0,0"], "", 1),
                                           (["0,0 0,1", "0,0 1,0"], "", 1),
                                           (["0,0 1,1", "1,0 0,1"], diagonal, 1),
                                           (["0,0 1,1", "0,1 1,0"], diagonal, 1),
                                           (["0,0 2,0"], "", 0), (["0,0 1,1"], "", 0),
                                           (["3,0 4,0"], "", 0), (["0,0 -1,0"], "", 0),
                                           (["3,1 4,2"], f"{diagonal} --corners block", 0)]:
            with self.subTest(paths):
                row = self.score(paths, options, status=1)
                self.assertEqual((row["collisions"], row["breaches"]), (collisions, 1))
                self.score(paths, f"{options} --conflicts pass", status=int(not collisions))
        ring = ["0,0 1,0", "1,0 1,1", "1,1 0,1", "0,1 0,0"]
        self.assertEqual(self.score(ring)["collisions"], 0)
        self.assertEqual(self.score(["3,1 4,2", "3,2 3,1"], diagonal)["breaches"], 0)

    def test_a_trace_with_a_row_too_many_or_too_few_is_refused(self):
        for rows, words in [("1,7,0,0 1,8,2,0 2,7,0,0", "agent 8 has no row for tick 2"),
                            ("1,7,0,0 2,7,0,0 2,8,2,0", "agent 8 has no row for tick 1"),
                            ("1,7,0,0 3,7,0,0", "agent 7 has no row for tick 2"),
                            ("1,7,0,0 2,7,0,0 2,7,1,0", ":4: agent 7 has a second row"),
                            ("1,7,0,0 2,7,0.5,0", ":3: column x"), ("1,7,0,0", "one tick")]:
            self.assert_refused("score agents - --map rooms.txt", words,
                                stdin="tick,agent,x,y\n" + rows.replace(" ", "\n"))

    def test_the_advice_names_the_most_arrivals_within_the_budget_and_the_peak(self):
        self.hitmask(f"agents {self.seek} --horizon 200 {BRIEF} --json all.json")
        stored = json.loads(self.read("all.json"))
        self.assertEqual({(row["conflicts"], row["routes"]) for row in stored["results"]},
                         {("pass", "shortest"), ("wait", "shortest"), ("yield", "shortest"),
                          ("yield", "lanes"), ("yield", "traffic")})
        sizes = sorted({row["agents"] for row in stored["results"]})
        for budget, fitting in (9, sizes[2]), (sizes[1] / 1000 + 1e-6, sizes[1]), (1e-5, None):
            for row in stored["results"]:  # a microsecond an agent, and lanes peak in the middle
                gain = 9 if row["conflicts"] == "pass" or row["backend"] == "plain" else 1
                gain *= 2 if row["routes"] == "lanes" else 1
                row.update(repetitions=[1000],
                           arrivals_per_tick=gain * (3 - abs(sizes.index(row["agents"]) - 2)))
                row["settings"]["budget-ms"] = budget
            self.write("all.json", stored)
            report = self.json("report all.json", status=int(not fitting))
            advice, = report["recommendations"]
            self.assertEqual(advice["met"], bool(fitting))
            if fitting:
                self.assertIn(f"agents:{fitting}/conflicts:yield/routes:lanes", advice["cheapest"])
                self.assertIn(f"Past {sizes[2]} agents, more deliver less", advice["text"])
                self.assertAlmostEqual(report["results"][0]["ms_per_tick"], sizes[0] / 1000)
        self.assert_refused("agents --policy random --budget-ms 1", "--budget-ms")

    def test_the_gate_fails_when_arrivals_fall(self):
        self.hitmask("compare --suite ci --filter seek.*4.*yield.horizon --save base.json")
        self.hitmask("compare base.json")
        base = json.loads(self.read("base.json"))
        find(base["results"], policy="seek")[0]["arrivals_per_tick"] *= 1.01
        self.write("base.json", base)
        printed = self.hitmask("compare base.json --answers no-worse", status=1)
        self.assertIn("arrivals_per_tick went from", " ".join(printed.split()))

    def test_a_plug_in_plays_only_the_crowds_that_it_knows_and_is_held_to_their_rules(self):
        def start(kind, rule):
            return self.start(f"agents --map open.txt --policy seek --agents 9 --conflicts {rule} "
                              f"--routes shortest {BRIEF} --json - --plugin", GREEDY,
                              env={**os.environ, "KIND": kind})
        older = start("agents", "yield")
        self.assertIn("does none of these cases", older.stderr)
        self.assertFalse(find(json.loads(older.stdout)["results"], backend="greedy"))
        passing = start("crowd", "pass")
        row, = find(json.loads(passing.stdout)["results"], backend="greedy")
        self.assertEqual((passing.returncode, row["detour"], row["breaches"]), (0, 1, 0))
        colliding = start("crowd", "yield")
        self.assertEqual(colliding.returncode, 1)
        self.assertRegex(colliding.stderr, r"on tick \d+, agent \d goes from .* another agent")
        self.assertNotIn("greedy", json.loads(colliding.stdout)["recommendations"][0]["text"])


if __name__ == "__main__":
    unittest.main()
