"""An output file is replaced whole or left as it was, and a failed write is an error."""
import os
import resource
import subprocess
import unittest

from program import BRIEF, PLUGIN, ProgramTest, strict_json

SWEEP = f"sweep circle --map posts:64 --queries 50 --batches 1 {BRIEF}"
TRACE = "run agents --map maze:64 --agents 100 --trace"
INFO = "info --map maze:64"
PRINTERS = [SWEEP, f"{SWEEP} --json -", f"{TRACE} -", INFO, f"{INFO} --png -", "--help",
            "query point --map maze:64", "run point --map maze:64"]


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class Output(ProgramTest):
    def test_a_file_that_cannot_be_finished_leaves_the_older_one(self):
        self.write("out", "older")
        for line in f"{SWEEP} --json", f"{SWEEP} --markdown", TRACE, "info --png", f"{INFO} --json":
            self.assert_refused(f"{line} out", "out: cannot write", preexec_fn=limit_file_size)
            self.assertEqual((self.read("out"), os.listdir(self.folder)), ("older", ["out"]))

    def test_a_run_that_measures_nothing_leaves_the_older_file(self):
        self.write("out", "older")
        self.assert_refused("sweep --map missing.png --json out", "missing.png")
        self.assertEqual(self.read("out"), "older")

    def test_an_input_is_never_replaced(self):
        self.write_world()
        self.write("rows.csv", "x,y\n1,1\n")
        self.write("suite.json", {"format": "hitmask-suite", "version": 1,
                                  "cases": [{"kind": "point", "map": "world.pgm"}]})
        for line, name in [("info --map world.pgm --png", "./world.pgm"),
                           ("info --map world.yaml --png", "world.pgm"),
                           ("run agents --map world.pgm --input rows.csv --trace", "rows.csv"),
                           (f"sweep --suite suite.json {BRIEF} --json", "suite.json")]:
            before = self.read(name)
            self.assert_refused(f"{line} {name}", name, "is an input")
            self.assertEqual(self.read(name), before)

    def test_a_file_that_a_map_links_to_is_spared_beside_a_plug_in(self):
        """With a plug-in, maps are read in another process than the one that writes."""
        template = "<template><object width='3' height='3'/></template>"
        self.write("box.tx", template)
        self.write("level.tmx", "<map width='40' height='40' tilewidth='1' tileheight='1'>"
                   "<objectgroup><object template='box.tx'/></objectgroup></map>")
        for line in f"sweep circle {BRIEF}", "compare --self", "stress --agents 2 --frames 2":
            self.assert_refused(f"{line} --map level.tmx --shapes --plugin {PLUGIN} --json box.tx",
                                "box.tx: this file is an input")
            self.assertEqual(self.read("box.tx"), template)

    def test_two_outputs_cannot_name_one_file(self):
        (self.folder / "link").symlink_to("a")
        (self.folder / "here").symlink_to(".")
        for exists in False, True:
            if exists:
                self.write("a", "older")
            for line in f"{SWEEP} --html", f"{INFO} --png", "compare --self --junit":
                for name in "./a", "link", "here/a", self.folder / "a":
                    self.assert_refused(f"{line} {name} --json a", "--json and", "both name")
            self.assertEqual((self.folder / "a").exists(), exists)
        self.assertEqual(self.read("a"), "older")
        self.assert_refused(f"{SWEEP} --json - --html /dev/stdout", "both name")

    def test_standard_output_by_another_name_gets_nothing_else(self):
        for line in f"{SWEEP} --json", f"{INFO} --json":
            strict_json(self.hitmask(f"{line} /dev/stdout"))
        self.assertEqual(self.hitmask(f"{TRACE} /dev/stdout"), self.hitmask(f"{TRACE} -"))

    def test_results_can_be_kept_in_the_folder_of_maps(self):
        self.write("maps/room.txt", "..#\n...\n")
        for _ in range(2):
            self.hitmask(f"sweep point --map maps {BRIEF} --json maps/a.json --html maps/a.html")

    def test_one_failed_file_does_not_lose_the_others(self):
        done = self.assert_refused(f"{SWEEP} --json /dev/full --markdown out.md", "No space left")
        self.assertIn("Recommendation", done.stdout)
        self.assertIn("Recommendation", self.read("out.md"))

    def test_a_bad_path_is_refused_before_the_run(self):
        self.assertEqual(self.assert_refused(f"{SWEEP} --json no/out.json", "no/out").stdout, "")
        self.assert_refused(f"{SWEEP} --json .", "directory")
        self.assert_refused(f"{SWEEP} --json - --markdown -", "both name")

    def test_a_full_disk_or_closed_pipe_on_standard_output(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open("/dev/full", "wb") as full, open(writer, "wb") as closed:
            for line in PRINTERS:
                for stdout in full, closed:
                    self.assert_refused(line, "standard output", stdin="1,1\n", stdout=stdout)

    def test_a_link_and_permissions_are_kept(self):
        self.write("real.json", "older").chmod(0o640)
        (self.folder / "link.json").symlink_to("real.json")
        self.hitmask(f"{INFO} --json link.json")
        self.assertEqual(strict_json(self.read("real.json"))["width"], 64)
        self.assertEqual((self.folder / "real.json").stat().st_mode & 0o777, 0o640)

    def test_a_link_to_a_new_file_is_followed(self):
        (self.folder / "out").mkdir()
        (self.folder / "out/link.json").symlink_to("../new.json")
        self.hitmask(f"{INFO} --json out/link.json")
        self.assertEqual(strict_json(self.read("new.json"))["width"], 64)

    def test_a_fifo_is_written_in_place(self):
        os.mkfifo(self.folder / "fifo")
        with subprocess.Popen(["cat", self.folder / "fifo"], stdout=subprocess.PIPE) as reader:
            self.hitmask(f"{SWEEP} --json fifo")
            self.assertEqual(strict_json(reader.stdout.read())["format"], "hitmask-results")
        self.assertTrue((self.folder / "fifo").is_fifo())


if __name__ == "__main__":
    unittest.main()
