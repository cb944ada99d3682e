"""Bodies and sensors as a user meets them: in metres, generated, swept and misspelled."""
import math
import random
import unittest

from program import ProgramTest

BOX = "[[0.4,0.1],[-0.1,0.1],[-0.1,0],[0.4,0]]"


def numbers(text):
    return [[float(cell) for cell in line.split(",")] for line in text.splitlines()[1:]]


def csv_of(rows):
    return "".join(",".join(map(repr, row)) + "\n" for row in rows)


class InTheWorld(ProgramTest):
    """A map of 1 m x 1 m whose top row is a wall. It is turned a quarter to the left about (5, 7),
    so it spans x from 4 to 5 and y from 7 to 8, and the wall fills x from 4 to 4.1."""

    def setUp(self):
        super().setUp()
        self.write("turned.pgm", "P2 10 10 255\n" + "0 " * 10 + "255 " * 90)
        self.write("turned.yaml", "image: turned.pgm\nresolution: 0.1\nnegate: 0\n"
                   f"origin: [5, 7, {math.pi / 2}]\noccupied_thresh: 0.65\nfree_thresh: 0.19\n")

    def assert_answers(self, line, stdin, expected):
        for backend in "classic", "auto":
            got = numbers(self.hitmask(
                f"query {line} --map turned.yaml --units world --backend {backend}", stdin=stdin))
            self.assertEqual([[round(value, 3) for value in row] for row in got], expected)

    def test_beams_run_counter_clockwise_from_the_yaw(self):
        self.assert_answers(f"scan --beams 3 --fov {math.pi} --reach 2",
                            f"x,y,yaw\n4.5,7.5,{math.pi / 2}\n", [[2, 2, 0.4]])

    def test_a_footprint_has_y_to_its_left(self):
        """It is 0.1 m wide on its left alone, and 0.4 m long ahead."""
        poses = [(4.15, 7.5, math.pi / 2), (4.15, 7.5, -math.pi / 2), (4.45, 7.5, math.pi),
                 (4.45, 7.5, 0)]
        self.assert_answers(f"footprint --footprint {BOX}", csv_of(poses), [[1], [0], [1], [0]])

    def test_displacements_are_metres_and_normals_turn_with_the_map(self):
        self.assert_answers("move", "4.5,7.3,0.2,-0.5,0.25\n4.5,7.3,0.2,0,0\n",
                            [[4.3, 7.55, 1, 0], [4.5, 7.3, 0, 0]])
        self.assert_answers("push", "4.15,7.5,0.2\n", [[4.3, 7.5]])
        self.assert_answers("signed", "4.08,7.5\n4.4,7.5\n", [[-0.02, 1, 0], [0.3, 1, 0]])
        self.assert_answers("normal", "4.2,7.5,0.3\n", [[1, 0]])
        self.assert_refused("query box-move --map turned.yaml --units world", "pixels only")

    def test_a_log_of_poses_is_swept_and_drawn_again_from_the_stored_result(self):
        draw = random.Random(1)
        self.write("log.csv", "x,y,yaw\n" + csv_of(
            (draw.uniform(4.1, 5), draw.uniform(7, 8), draw.uniform(-3, 3)) for _ in range(300)))
        self.hitmask(f"sweep footprint --map turned.yaml --units world --input log.csv --step 1 "
                     f"--footprint {BOX} --method outline --repetitions 1 --json found.json")
        self.hitmask("report found.json --html page.html")
        self.assertIn("no sample of the outline lands in it", self.read("page.html"))


class Generated(ProgramTest):
    def rows(self, line):
        return numbers(self.hitmask(f"generate {line} --map caves:256 --queries 300"))

    def ask(self, line, rows):
        return numbers(self.hitmask(f"query {line} --map caves:256", stdin=csv_of(rows)))

    def test_a_moving_circle_starts_free_and_within_its_step_of_a_wall(self):
        rows = self.rows("move --placement moving --speed 2")
        for row, (room,) in zip(rows, self.ask("distance", (row[:3] for row in rows))):
            self.assertTrue(0 < room < 2.001)
            self.assertAlmostEqual(math.hypot(*row[3:]), 2, places=5)

    def test_so_does_a_moving_box(self):
        rows = self.rows("box-move --placement moving --speed 2 --box-width 12 --box-height 20")
        self.assertEqual({(w, h) for _, _, w, h, _, _ in rows}, {(12, 20)})
        for margin, hit in (0, 0), (2.001, 1):
            x, y = 6 + margin, 10 + margin
            self.assertEqual(
                self.ask(f"footprint --footprint [[{x},{y}],[{-x},{y}],[{-x},{-y}],[{x},{-y}]]",
                         ((row[0] + 6, row[1] + 10, 0) for row in rows)), [[hit]] * 300)

    def test_a_moving_footprint_lands_at_most_a_step_deep(self):
        rows = self.rows("footprint --placement moving")
        self.assertTrue(30 < self.ask("footprint", rows).count([1]) < 200)
        self.assertEqual(self.ask("footprint --footprint [[9,5],[-9,5],[-9,-5],[9,-5]]", rows),
                         [[0]] * 300)


class HotSpots(ProgramTest):
    """A body of 3 x 3 pixels, with a point in each pixel of its rim."""

    RIM = [[x + 0.5, y + 0.5] for x in range(3) for y in range(3) if (x, y) != (1, 1)]
    BODY = "--map posts:256 --footprint [[0,0],[3,0],[3,3],[0,3]]"

    def sweep(self, points, more):
        listed = str(points).replace(" ", "")
        return f"sweep footprint {self.BODY} --method points --points {listed} {more}"

    def test_they_suffice_only_upright_and_at_whole_pixels(self):
        for more, misses in ("", True), ("--upright", True), ("--upright --whole-pixels", False):
            row = self.json(self.sweep(self.RIM, f"{more} --repetitions 0"))["results"][0]
            self.assertGreater(row["moving"]["true_hits"], 100)
            self.assertEqual((row["missed"] > 0, row["moving"]["missed"] > 0), (misses, misses))

    def test_moving_bodies_follow_a_log(self):
        self.write("log.csv",
                   self.hitmask(f"generate footprint {self.BODY} --upright --whole-pixels"))
        row = self.json(self.sweep(self.RIM, "--input log.csv --repetitions 0"))["results"][0]
        self.assertEqual(row["moving"]["missed"], 0)

    def test_the_missing_point_is_named(self):
        more = "--upright --whole-pixels --max-miss 0.1 --repetitions 0"
        text = self.hitmask(self.sweep(self.RIM[:-1], more), status=1)
        self.assertIn("Adding the point [2.5,2.5] would catch the most of its misses",
                      " ".join(text.split()))

    def test_the_method_needs_its_points(self):
        self.assert_refused("query footprint --method points", "needs --points")


class Platforms(ProgramTest):
    def test_they_must_fit_the_map(self):
        self.write("level.txt", "..\n..\n##\n")
        self.write("plank.txt", "..\n##\n")
        self.assert_refused("query walk --map level.txt --platforms plank.txt", "2 x 2", "2 x 3",
                            stdin="0,0,1,1,0,0\n")

    def test_the_close_up_of_a_wrong_walk_ends_on_them(self):
        self.write("level.txt", "....\n" * 9 + "####\n")
        self.write("plank.txt", "....\n" * 4 + "####\n" + "....\n" * 5)
        self.write("walks.csv", "x,y,w,h,dx,dy,x,y,nx,ny\n1,0,1,1,0,20,1,8,0,-1\n")
        self.hitmask("score walk walks.csv --map level.txt --platforms plank.txt --html page.html")
        self.assertIn("The body can end 3.00 px from its start", self.read("page.html"))

    def test_they_may_share_a_layer_with_the_walls(self):
        self.write("level.tmx",
                   "<map width='1' height='1' tilewidth='16' tileheight='16'><objectgroup>"
                   "<object y='8' width='16' height='1' type='platform'/>"
                   "<object y='15' width='16' height='1'/></objectgroup></map>")
        ends = self.hitmask("query walk --map level.tmx --shapes --where class!=platform "
                            "--platforms level.tmx --platform-where class=platform",
                            stdin="0,0,2,2,0,20\n0,12,2,2,0,-10\n")
        self.assertEqual(numbers(ends), [[0, 6, 0, -1], [0, 2, 0, 0]])


class TightPlaces(ProgramTest):
    def ask(self, kind, backend, rows):
        return numbers(self.hitmask(f"query {kind} --map level.txt --scale 16 --backend {backend}",
                                    stdin=csv_of(rows)))

    def test_no_body_jumps_a_wall_or_freezes_in_one(self):
        self.write("level.txt", "##########\n#........#\n##########\n" + "#........#\n" * 3)
        for backend in "classic", "auto":
            self.assertEqual(self.ask("move", backend, [(80, 24, 8.001, 1, 0), (80, 40, 8, 1, 0)]),
                             [[81, 24, 0, 0], [80, 40, 0, 0]])
            self.assertEqual(self.ask("box-move", backend, [(15.999999, 20, 0.2, 1.8, 1, 0)]),
                             [[17, 20, 0, 0]])

    def test_a_circle_enters_a_door_of_its_own_width(self):
        self.write("level.txt", "...##\n.....\n...##\n")
        for backend in "classic", "auto":
            ends = [(39, 18 + k / 4) for k in range(49)]
            for _ in range(30):
                ends = self.ask("move", backend, ((*end[:2], 8, 2, 0) for end in ends))
            self.assertGreater(min(end[0] for end in ends), 56, backend)


class Settings(ProgramTest):
    def test_bad_ones_are_refused_by_name(self):
        circle = ",".join(f"[{math.cos(k / 11):.3f},{math.sin(k / 11):.3f}]" for k in range(65))
        for options, phrase in [
                ("footprint --footprint [[0,0],[1,1]]", "3 corners"),
                ("footprint --footprint [[0,0],[1;1],[2,0]]", "at ';1],[2,0]]'"),
                ("footprint --footprint [[0,0],[1,1],[2,0]", "ends too soon"),
                ("footprint --footprint [[0,0],[1,1],[nan,0]]", "at 'nan"),
                ("footprint --footprint [[0,0],[1,1],[2,2]]", "cross or touch"),
                ("footprint --footprint [[0,0],[1,1],[40000,0]]", "corner 3"),
                (f"footprint --footprint [{circle}]", "limit of 64"),
                (f"footprint --footprint {BOX}m", "metres"),
                ("scan --beams 8193", "8192"), ("scan --beams 0", "limit of 1"),
                ("scan --fov 270", "6.2832"), ("scan --beams 8192", "67108864"),
                ("move --slides 65", "limit of 64"), ("move --method substep", "no method")]:
            with self.subTest(options):
                self.assert_refused(f"run {options} --map rooms:64", phrase)

    def test_old_kinds_store_no_new_setting(self):
        for line in "sweep nearest --queries 16", "agents --agents 16 --policy random":
            for row in self.json(f"{line} --map rooms:64 --repetitions 1")["results"]:
                self.assertFalse({"speed", "clearance", "footprint", "beams", "fov", "slides"}
                                 & set(row["settings"]))


if __name__ == "__main__":
    unittest.main()
