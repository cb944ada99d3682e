"""Gives test_optimal_paths a map of our own, with lengths from a Dijkstra search written here.

usage: test_own_paths.py TEST_OPTIMAL_PATHS
"""
import heapq
import math
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

WALKER = sys.argv.pop(1)

# It has doors, a spiral, open floor, and a diagonal wall whose cells touch only at their corners.
ROWS = """\
......@.............
.@@@@.@...@.........
.@..@.@....@....@@..
.@.@@.......@...@@..
.@....@......@......
.@@@@@@.......@.....
......@@@.@@@..@....
@@@.@@@.....@.......
......@..@..@@@@@.@@
.@.@.....@..........
......@..@..@...@...""".splitlines()
FREE = {(x, y) for y, row in enumerate(ROWS) for x, cell in enumerate(row) if cell == "."}
STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def lengths_from(start):
    """As in Moving AI's benchmarks, a diagonal step needs both cells beside it free."""
    lengths, queue = {}, [(0.0, start)]
    while queue:
        length, (x, y) = heapq.heappop(queue)
        if (x, y) in lengths:
            continue
        lengths[x, y] = length
        for dx, dy in STEPS:
            if {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= FREE:
                heapq.heappush(queue, (length + math.hypot(dx, dy), (x + dx, y + dy)))
    return lengths


def walk(paths):
    width, height = len(ROWS[0]), len(ROWS)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "own.map").write_text(
            f"type octile\nheight {height}\nwidth {width}\nmap\n" + "\n".join(ROWS) + "\n")
        Path(folder, "own.map.scen").write_text("version 1\n" + "".join(
            f"0 own.map {width} {height} {x} {y} {goal_x} {goal_y} {length:.8f}\n"
            for (x, y), (goal_x, goal_y), length in paths))
        return subprocess.run([WALKER, folder, "1"], capture_output=True, text=True, timeout=100)


class OwnMap(unittest.TestCase):
    def test_the_walk_between_any_two_cells_is_optimal(self):
        done = walk((start, goal, length) for start in sorted(FREE)
                    for goal, length in lengths_from(start).items())
        pairs = len(FREE) ** 2
        self.assertEqual((done.returncode, done.stdout),
                         (0, f"{pairs} of {pairs} walks have the optimal length\n"))

    def test_a_walk_of_another_length_fails(self):
        done = walk([((0, 0), (5, 0), 4.9)])
        self.assertEqual(done.returncode, 1)
        self.assertIn("walked 5.0", done.stdout)


if __name__ == "__main__":
    unittest.main()
