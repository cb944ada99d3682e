"""`run`: fixed work, checksums and traces."""
import os
import unittest

from program import HERE, PLUGIN, ProgramTest, backends


class Run(ProgramTest):
    def test_every_path_gives_the_stored_checksums(self):
        """They hold the generators, the built-in maps and the kernels still, on every machine."""
        by_name = {line.split()[1]: line.split()[0] for file in HERE.glob("ci-checksums*.txt")
                   for line in file.read_text().splitlines()}
        names = [line.split()[1] for line in self.hitmask("run --suite ci").splitlines()]
        self.assertCountEqual(names, by_name)
        stored = [by_name[name] for name in names]
        paths = [f"--backend {backend}" for backend in backends()] + ["--threads 3 --repeat 2"]
        for path in paths:
            with self.subTest(path):
                lines = self.hitmask(f"run --suite ci {path}").splitlines()
                self.assertEqual([line.split()[0] for line in lines], stored)

    def test_single_calls_give_the_checksums_of_batches(self):
        listed = self.hitmask("run --suite ci --filter singles").split()[1::2]
        for work in [name.split("/")[0] for name in listed] + ["distance --shape circle"]:
            with self.subTest(work):
                line = f"run {work} --map rooms:128 --queries 500 --placement anywhere"
                self.assertEqual(self.hitmask(f"{line} --phase singles"), self.hitmask(line))
        self.assert_refused("run contacts --phase singles", "singles")

    def test_the_checksum_follows_the_work(self):
        line = "run distance --map rooms:128 --queries 500"
        changes = ["", "--seed 2", "--shape circle", "--reach 5", "--method march",
                   "--placement near-wall", "--scale 2"]
        self.assertEqual(len({self.hitmask(f"{line} {more}") for more in changes}), len(changes))

    def test_the_batch_is_answered_as_often_as_asked(self):
        done = self.start("run circle --map rooms:64 --repeat 37 --plugin", PLUGIN,
                          env={**os.environ, "COUNT_CALLS": "1"})
        self.assertEqual(done.stderr, "37 calls\n")

    def test_a_trace_ends_where_the_crowd_does(self):
        for policy in "first-free", "random", "persistent", "uniform", "chase":
            with self.subTest(policy):
                line = f"run agents --map maze:64 --policy {policy} --directions 8"
                checksum = self.hitmask(f"{line} --agents 200 --ticks 9 --trace trace.csv")
                rows = [row.split(",") for row in self.read("trace.csv").split()]
                self.assertEqual(rows[0], ["tick", "agent", "x", "y"])
                self.assertEqual(len(rows), 1 + 200 * 10)
                last = "".join(f"{x},{y}\n" for tick, _, x, y in rows if tick == "9")
                self.assertEqual(self.hitmask(f"{line} --input - --ticks 0", stdin=last), checksum)

    def test_exclusive_agents_fill_a_map_and_no_more(self):
        self.write("map.txt", "..#\n...\n")
        trace = self.hitmask("run agents --map map.txt --exclusive --agents 5 --ticks 0 --trace -")
        self.assertEqual(len({row.split(",", 2)[2] for row in trace.split()[1:]}), 5)
        self.assert_refused("run agents --map map.txt --exclusive --agents 6", "5 free cells")

    def test_bad_starts_and_targets_are_named(self):
        self.write("map.txt", "..#\n")
        line = "run agents --map map.txt --input -"
        self.assert_refused(line, "standard input:3:", "2,0 is in a wall", stdin="x,y\n0,0\n2,0\n")
        self.assert_refused(line, ":1:", "outside", stdin="3,0\n")
        self.assert_refused(line, ":1:", "whole", stdin="0.5,0\n")
        self.assert_refused(line, "no rows", stdin="x,y\n")
        self.assert_refused(f"{line} --exclusive", ":2:", "second agent", stdin="0,0\n0,0\n")
        self.assert_refused(f"{line} --policy chase --target 2,0", "target", "wall", stdin="0,0\n")

    def test_a_map_with_no_room_says_what_to_try(self):
        self.write("solid.txt", "##\n")
        self.assert_refused("run circle --map solid.txt", "--placement anywhere")
        self.hitmask("run circle --map solid.txt --placement anywhere")


if __name__ == "__main__":
    unittest.main()
