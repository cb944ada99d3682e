"""The command line itself: help, the man page, completion, and bad usage."""
import re
import subprocess
import unittest

from program import PLUGIN, ProgramTest, backends


class Usage(ProgramTest):
    def test_every_command_has_help_whose_examples_use_its_options(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.hitmask("--help"), re.M)
        self.assertLessEqual({"sweep", "agents", "info", "query", "bench", "run", "report"},
                             set(commands))
        man_page = self.hitmask("help --man").replace("\\-", "-")
        for command in commands:
            text, examples = self.hitmask(f"{command} --help").split("\nExamples:\n")
            self.assertIn(f"hitmask {command}", examples)
            for option in re.findall(r" (--[a-z_-]+)", examples):
                self.assertIn(option, text)
            for option in re.findall(r"^  (--[a-z-]+)", text, re.M):
                self.assertIn(f".B {option}", man_page)

    def test_help_gives_the_commands_own_defaults(self):
        self.assertIn("(default 20)", self.hitmask("run --help"))
        self.assertIn("(default 1000,10000)", " ".join(self.hitmask("help agents").split()))

    def test_version(self):
        self.assertRegex(self.hitmask("--version"), r"^hitmask \d+\.\d+\.\d+ ")

    def complete(self, *words):
        script = self.hitmask("help --bash-completion") + (
            'COMP_WORDS=(hitmask "$@"); COMP_CWORD=$#\n'
            '_hitmask hitmask "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        return subprocess.check_output(["bash", "-c", script, "bash", *words], text=True,
                                       cwd=self.folder).split()

    def test_completion(self):
        self.write("mansion.png", "")
        self.assertEqual(self.complete("sw"), ["sweep"])
        self.assertEqual(self.complete("query", "circ"), ["circle-pair", "circle"])
        self.assertEqual(self.complete("sweep", "--max-"),
                         ["--max-error", "--max-miss", "--max-depth", "--max-tunnel"])
        self.assertEqual(self.complete("run", "--policy", "p"), ["persistent"])
        self.assertEqual(self.complete("info", "--map", "ma"), ["maze", "mansion.png"])

    def test_an_option_that_changes_nothing_gets_a_warning(self):
        self.write("rows.csv", "x,y,r\n1,2,3\n")
        line = "run circle --map maze:64 --input rows.csv --seed 2"
        self.assertEqual(self.start(line).stderr, "")
        for option in "--radius 5", "--queries 9", "--placement anywhere", "--reach 3", "--cell 2":
            self.assertIn(f"{option.split()[0]} plays no part",
                          self.start(f"{line} {option}").stderr)

    def test_bad_usage_gets_one_line(self):
        lacking = "neon" if "neon" not in backends() else "avx2"
        for line, phrase in [
            ("swept", "'swept' is not a command"),
            ("sweep --sample 8", "--sample is not an option of sweep"),
            ("sweep -x", "-x is not an option"),
            ("sweep --samples", "--samples needs a value"),
            ("sweep --json --map maze", "--json needs a value"),
            ("sweep --samples 8,many", "--samples: 'many' is not a whole number"),
            ("sweep --samples 8,", "--samples: the value is empty"),
            ("sweep --samples=4097", "limit of 4096"),
            ("sweep --queries 16777217", "limit of 16777216"),
            ("sweep --reach 0", "above 0"),
            ("sweep --reach 65536 --samples 4096", "a march's limit"),
            ("sweep --placement wall", "free, near-wall, anywhere"),
            ("sweep --shard 0/3", "1 <= I <= N"),
            ("sweep --shard 2", "I/N"),
            ("sweep --filter (", "regular expression"),
            ("sweep blob", "'blob' is not a kind"),
            ("verify --kind blob", "the kinds are point"),
            ("info --threshold 256", "limit of 255"),
            (f"run ray --plugin '{PLUGIN}'", f"{PLUGIN} does not do ray/exact"),
            ("sweep cast --method ring", "cast has no method ring"),
            ("sweep --plugin missing.so", "missing.so"),
            (f"sweep --backend {lacking}", f"lacks the backend {lacking}"),
            ("agents --exclusive=yes", "takes no value"),
            ("agents --directions 6", "4, 8"),
            ("query", "usage: hitmask query KIND"),
            ("query agents", "take no queries"),
            ("query point --map -", "both come from standard input"),
            ("query point missing.csv", "missing.csv"),
            ("run", "no kind is given"),
            ("run circle --repeat 0", "--repeat"),
            ("run circle --trace out.csv", "agents"),
            ("run circle --samples 8,16", "not a whole number"),
            ("info level.png", "does not expect 'level.png'"),
            ("info --map maze --map rooms", "only one"),
        ]:
            with self.subTest(line):
                self.assertEqual(self.assert_refused(line, phrase).stdout, "")


if __name__ == "__main__":
    unittest.main()
