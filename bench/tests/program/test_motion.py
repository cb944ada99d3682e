"""Motions as a planner's author meets them: from logs, generated, and swept for a step."""
import math
import unittest

from program import ProgramTest

ARM = "--footprint [[0,-0.1],[4,-0.1],[4,0.1],[0,0.1]]"


class Motions(ProgramTest):
    """There is one post, from (6, 4) to (7, 5)."""

    def setUp(self):
        super().setUp()
        self.write("post.txt", ("." * 12 + "\n") * 4 + "......#.....\n" + ("." * 12 + "\n") * 4)

    def ask(self, rows, options=""):
        return self.hitmask(f"query motion --map post.txt {ARM} {options}", stdin=rows).split()[1:]

    def test_a_log_gives_a_motion_from_each_pose_to_the_next(self):
        angles = -1, 1, 2, 1
        for header, cell in [("x,y,yaw\n", str), ("", str), ("# x,y,theta\n", str),
                             ("x,y,yaw_deg\n", math.degrees),
                             ("# tx,ty,qx,qy,qz,qw\n",
                              lambda a: f"0,0,{math.sin(a / 2)},{math.cos(a / 2)}")]:
            log = header + "".join(f"3,4.5,{cell(angle)}\n" for angle in angles)
            self.assertEqual(self.ask(log), ["1", "0", "0"], header)
            self.assertEqual(self.ask(log, "--method substep --step 9"), ["0", "0", "0"], header)

    def test_a_row_may_hold_both_poses(self):
        self.assertEqual(self.ask("3,4.5,-1,3,4.5,1\n3,4.5,-2,3,4.5,2\n"), ["1", "0"])
        header = "x1,y1,angle1 (deg),x2,y2,yaw2 (deg)\n"
        self.assertEqual(self.ask(header + "3,4.5,-60,3,4.5,60\n"), ["1"])

    def test_a_log_without_angles_is_refused(self):
        self.write("log.csv", "x,y\n1,1\n2,2\n")
        self.assert_refused("query motion log.csv", "no column is named angle")

    def test_generated_motions_start_free_and_have_the_length_asked_for(self):
        text = self.hitmask("generate motion --map caves:256 --queries 200 --speed 5 --turn 0.5")
        rows = [[float(cell) for cell in line.split(",")] for line in text.splitlines()[1:]]
        for x1, y1, angle1, x2, y2, angle2 in rows:
            self.assertAlmostEqual(math.hypot(x2 - x1, y2 - y1), 5, 3)
            self.assertAlmostEqual(abs(angle2 - angle1), 0.5, 5)
        starts = "".join("{},{},{}\n".format(*row) for row in rows)
        self.assertNotIn("1", self.hitmask("query footprint --map caves:256", stdin=starts))

    def test_a_sweep_names_a_step_that_catches_the_post_and_draws_a_miss(self):
        self.write("log.csv", "x,y,yaw\n" + "3,4.5,-1\n3,4.5,1.4\n" * 500)
        found = self.json(f"sweep motion --map post.txt {ARM} --input log.csv --max-miss 1 "
                          "--repetitions 1")
        (advice,) = found["recommendations"]
        (row,) = (row for row in found["results"] if row["case"] == advice["cheapest_sampled"])
        self.assertEqual(row["missed"], 0)
        steps = {row["step"] for row in found["results"] if row["method"] == "substep"}
        (searched,) = steps - {0.5, 1, 2, 4}
        self.assertTrue(1 < searched < 9.6)  # which is how far the arm's tip goes
        self.assertNotIn("reach", advice["text"])
        self.hitmask(f"sweep motion --map post.txt {ARM} --input log.csv --method substep "
                     "--step 10 --repetitions 1 --html page.html")
        self.assertIn("turns 2.4 rad between the two dotted poses", self.read("page.html"))


if __name__ == "__main__":
    unittest.main()
