"""`query` and `info`."""
import ast
import itertools
import math
import random
import select
import struct
import subprocess
import unittest
import zlib

from program import PROGRAM, ProgramTest


class Query(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("wall.txt", "....#\n")

    def test_an_invalid_row_is_empty_and_named_and_the_rest_are_answered(self):
        done = self.assert_refused("query nearest --map wall.txt", "standard input:3:", "NaN",
                                   "2 invalid rows", stdin="x,y\n1,0.5\nnan,0\n1e39,0\n2,0.5\n")
        self.assertEqual(done.stdout, "distance,nx,ny\n3,4,0.5\n,,\n,,\n2,4,0.5\n")

    def test_rows_before_an_unreadable_one_keep_their_answers(self):
        done = self.assert_refused("query point --map wall.txt", "input:3:", "two",
                                   stdin="x,y\n4,0\n1,two\n")
        self.assertEqual(done.stdout, "hit\n1\n")

    def test_a_stream_is_answered_in_order_across_chunks(self):
        stdin = "".join(f"{k % 5},0.5\n" for k in range(20001))
        got = self.hitmask("query distance --map wall.txt --threads 2", stdin=stdin).split()
        self.assertEqual(got, ["distance"] + [str(4 - k % 5) for k in range(20001)])

    def test_a_program_can_talk_to_it_through_pipes(self):
        for talk in [[("1,0.5\n", "distance\n3\n"), ("2,0.5\n\n# a note\n3,0", "2\n"),
                      (".5\r", "1\n"), ("\n0,0.5\n4,0.5\n", "4\n0\n")],
                     [("x,y\n", "distance\n"), ("1,0.5\n", "3\n")],
                     [("name x y\na 1 0.5\n", "distance\n3\n")]]:
            with subprocess.Popen([PROGRAM, "query", "distance", "--map", "wall.txt"], bufsize=0,
                                  cwd=self.folder, stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE) as query:
                for question, answer in talk:
                    query.stdin.write(question.encode())
                    heard = b""
                    while len(heard) < len(answer) and select.select([query.stdout], [], [], 90)[0]:
                        heard += query.stdout.read(1) or b"?"
                    self.assertEqual(heard.decode(), answer)
                self.assertEqual(query.communicate()[0], b"")
            self.assertEqual(query.returncode, 0)

    def test_a_pile_is_refused_before_its_pairs_are_all_counted(self):
        apart = "".join(f"{k % 1000 * 9},{k // 1000 * 9 + 99},4\n" for k in range(50000))
        pile = "5,5,4\n" * 50000
        for more, stdin in ("", pile * 6), ("--backend classic", apart + pile):
            done = self.assert_refused(f"query contacts {more}", "at least", "limit of 67108864",
                                       stdin=stdin)
            self.assertLess(int(done.stderr.split("at least ")[1].split()[0]), 5 * 2 ** 26)
        self.assertEqual(self.hitmask("query contacts", stdin=apart + "1,99,1\n"), "i,j\n0,50000\n")

    def test_no_rows_give_a_header(self):
        self.assertEqual(self.hitmask("query contacts", stdin="x,y,r\n"), "i,j\n")

    def test_the_shape_can_overrule_an_r_column(self):
        stdin = "r,x,y\n1,0,0.5\n"
        line = "query distance --map wall.txt"
        self.assertEqual(self.hitmask(line, stdin=stdin), "distance\n3\n")
        self.assertEqual(self.hitmask(f"{line} --shape point", stdin=stdin), "distance\n4\n")

    def test_a_direction_may_be_too_short_for_a_float(self):
        self.assertEqual(self.hitmask("query ray --map wall.txt", stdin="0.5,0.5,1e-60,0\n"),
                         "distance\n3.5\n")

    def test_contacts_are_all_the_pairs_in_order(self):
        draw = random.Random(1).randrange
        circles = [(draw(60), draw(60), draw(9)) for _ in range(300)]
        pairs = [f"{i},{j}" for (i, a), (j, b) in itertools.combinations(enumerate(circles), 2)
                 if (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 < (a[2] + b[2]) ** 2]
        stdin = "".join(f"{x},{y},{r}\n" for x, y, r in circles)
        self.assertEqual(self.hitmask("query contacts", stdin=stdin).split(), ["i,j"] + pairs)

    def test_world_units_keep_their_precision_far_from_the_origin(self):
        self.write_world()
        line = "--map world.yaml --units world"
        self.assertEqual(self.hitmask(f"query nearest {line}", stdin="500001.125,4000000.625\n"),
                         "distance,nx,ny\n2.125,500003.25,4000000.625\n")
        west = "500001.25,4000001,-1,0\n"
        self.assertEqual(self.hitmask(f"query ray {line}", stdin=west), "distance\ninf\n")
        self.assertEqual(self.hitmask(f"query ray {line} --reach 7", stdin=west), "distance\n7\n")
        self.assert_refused(f"query ray {line} --method march --step 0.001", "1/64", stdin=west)
        self.assert_refused(f"query box-pair {line}", "pixels only")
        self.assert_refused("query point --units world --map wall.txt", "wall.txt", "ROS")

    def test_a_setting_that_plays_no_part_gets_a_warning(self):
        done = self.start("query circle --samples 8 --map wall.txt", stdin="0,0,1\n")
        self.assertEqual(done.returncode, 0)
        self.assertIn("--samples plays no part in circle/exact", done.stderr)


class RoundTrips(ProgramTest):
    """What a body is given in the map's own coordinates is free when it is fed back as printed."""

    def ask(self, line, rows):
        text = "".join(",".join(map(str, row)) + "\n" for row in rows)
        return [row.split(",") for row in self.hitmask(f"query {line}", stdin=text).split()[1:]]

    def check_circles(self, options, place, turn, unit):
        draw = random.Random(1)

        def assert_free(bodies):
            hits = self.ask(f"circle {options}", bodies)
            self.assertGreater(len(hits), 2000)
            self.assertEqual([body for body, hit in zip(bodies, hits) if hit != ["0"]], [], options)

        starts = [(*place(draw.uniform(0, 12), draw.uniform(0, 12)),
                   draw.choice([0, 0.3, 0.5, 1, 1.3]) * unit) for _ in range(3000)]
        ends = self.ask(f"push {options}", starts)
        pushed = [(*end, start[2]) for start, end in zip(starts, ends)]
        assert_free(pushed)
        angles = [turn + draw.choice([draw.uniform(0, 7), draw.randrange(4) * math.pi / 2])
                  for _ in pushed]
        moves = [(*body, 3 * unit * math.cos(angle), 3 * unit * math.sin(angle))
                 for body, angle in zip(pushed, angles)]
        ends = self.ask(f"move {options}", moves)
        moved = [(*end[:2], move[2]) for move, end in zip(moves, ends)]
        assert_free(moved)
        ways = [float(way) for way, in self.ask(f"cast {options}", moves)]
        cast = [(float(x) + way * math.cos(angle), float(y) + way * math.sin(angle), r)
                for (x, y, r), way, angle in zip(pushed, ways, angles)]
        assert_free(cast)
        points = [(*place(2 ** draw.uniform(-14, 1), 12 - 2 ** draw.uniform(-14, 1)), 0, *move[3:])
                  for move in moves]
        ways = [float(way) for way, in self.ask(f"cast {options}", points)]
        assert_free([(x + way * math.cos(angle), y + way * math.sin(angle), 0)
                     for (x, y, *_), way, angle in zip(points, ways, angles)])

    def test_on_ros_maps(self):
        self.write("post.pgm", "P1 12 12\n" + "".join(
            "01"[4 <= k % 12 < 7 and 5 <= k // 12 < 8] for k in range(144)))
        for left, bottom, yaw, unit in [(0, 0, 0, 1), (-1.3, -2.1, 0, 0.05), (3, 4, 0.7, 0.1),
                                        (500000.25, 9400000.5, 0, 0.02),
                                        (500000.25, 5400000.5, math.pi / 2, 0.05),
                                        (500000.25, 5400000.5, -2.5, 0.05)]:
            self.write("post.yaml", {"image": "post.pgm", "resolution": unit, "negate": 0,
                                     "origin": [left, bottom, yaw], "occupied_thresh": 0.65,
                                     "free_thresh": 0.19})
            cos, sin = unit * math.cos(yaw), unit * math.sin(yaw)
            self.check_circles("--map post.yaml --units world --outside solid",
                               lambda x, y: (left + x * cos - y * sin, bottom + x * sin + y * cos),
                               yaw, unit)

    def test_on_a_shifted_level(self):
        self.write("level.tmx", """<map width="1" height="1" tilewidth="4" tileheight="4">
            <objectgroup><object x="-1000" y="-700" width="1" height="1"/>
            <object x="-996" y="-695" width="3" height="3"/></objectgroup></map>""")
        options = "--map level.tmx --shapes --outside solid"
        self.check_circles(options, lambda x, y: (x - 1000, y - 700), 0, 1)
        draw = random.Random(2)
        boxes = [(-990, -690, draw.choice([0.3, 1, 1.7]), draw.choice([0.3, 1, 1.7]),
                  draw.uniform(-12, 0), draw.uniform(-12, 0)) for _ in range(1000)]
        ends = [end[:2] for end in self.ask(f"box-move {options}", boxes)]
        again = self.ask(f"box-move {options}", [(*end, *box[2:4], 0, 0)
                                                 for end, box in zip(ends, boxes)])
        self.assertEqual([end[:2] for end in again], ends)

    def test_touching_is_no_hit_from_any_side_but_a_point_keeps_its_cell(self):
        self.write("one.pgm", "P1 3 3 000 010 000")
        self.write("one.yaml", "image: one.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
                   "occupied_thresh: 0.65\nfree_thresh: 0.19\n")
        options = "--map one.yaml --units world"
        around = [(0, 1.5), (3, 1.5), (1.5, 0), (1.5, 3)]
        self.assertEqual(self.ask(f"circle {options} --radius 1", around), [["0"]] * 4)
        self.assertEqual(self.ask(f"footprint {options} --footprint [[1,1],[-1,1],[-1,-1],[1,-1]]",
                                  [(*place, 0) for place in around]), [["0"]] * 4)
        edges = [(1, 1.5), (2, 1.5), (1.5, 1), (1.5, 2)]
        cells = [["1"], ["0"], ["1"], ["0"]]
        self.assertEqual(self.ask(f"point {options}", edges), cells)
        self.assertEqual(self.ask(f"circle {options}", [(*place, 0) for place in edges]), cells)


class Info(ProgramTest):
    def test_facts_and_picture(self):
        self.write("map.txt", "#.##.\n..##.\n..##.\n..##.\n")
        facts = self.json("info --map map.txt --png map.png")
        pixels = bytes(c == "#" for c in self.read("map.txt") if c != "\n")
        self.assertEqual((facts["width"], facts["height"], facts["solid"]), (5, 4, 9))
        self.assertEqual(facts["crc32"], f"{zlib.crc32(pixels):08x}")
        self.assertEqual(facts["thinnest_wall"]["thickness"], 2)
        self.assertEqual(facts["smallest_obstacle"]["pixels"], 1)
        self.assertIn("scalar", facts["backends"])
        self.assertGreater(self.json("info --map maze:256")["mask_bytes"], 256 * 256 / 8)
        self.assertIn(facts["crc32"], self.hitmask("info --map map.png"))

    def field(self, line):
        self.hitmask(f"info {line} --distance-field field.npy")
        data = (self.folder / "field.npy").read_bytes()
        magic, length = struct.unpack_from("<8sH", data)
        self.assertEqual((magic, (10 + length) % 64), (b"\x93NUMPY\1\0", 0))
        header = ast.literal_eval(data[10:10 + length].decode("ascii"))
        height, width = header.pop("shape")
        self.assertEqual(header, {"descr": "<f4", "fortran_order": False})
        rows = [list(row) for row in struct.iter_unpack(f"<{width}f", data[10 + length:])]
        self.assertEqual(len(rows), height)
        return rows

    def test_distance_field(self):
        self.write("map.txt", "##..\n##..\n")
        self.write("empty.txt", "..\n")
        self.write_world()
        self.assertEqual(self.field("--map map.txt"), [[0, 0, 0.5, 1.5]] * 2)
        self.assertEqual(self.field("--map map.txt --signed --outside solid"),
                         [[-1.5, -0.5, 0.5, 0.5]] * 2)
        self.assertEqual(self.field("--map empty.txt"), [[math.inf] * 2])
        self.assertEqual(self.field("--map world.yaml --units world")[0][4:], [0.75, 0.25, 0, 0.25])
        self.assert_refused("info --signed", "--distance-field")
        self.assert_refused("info --distance-field - --png -", "both name")
        self.assert_refused("info --map map.txt --units world --distance-field -", "ROS")


if __name__ == "__main__":
    unittest.main()
