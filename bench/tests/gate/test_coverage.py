"""The suite `ci` times every kernel and public function, as callgrind sees its measured loops."""
import os
import re
import unittest

from driving import PROGRAM, ROOT, Case, needs

BACKEND = re.compile(r"_(scalar|avx2|avx512|neon)\b.*")

# The public functions whose speed no program depends on: they read a member, free memory, or make
# an empty or small object once.
UNTIMED = re.compile(r"hm_(backend_.*|status_text|version|.*_(width|height|memory(_for)?|destroy)|"
                     r"(plan|polygon|workspace|mask|flow)_create|mask_(bounds|pixel)|grid_is_free)")
PUBLIC = {name for name in (ROOT / "core/tests/symbols.txt").read_text().split()
          if not UNTIMED.fullmatch(name)}

# The kernels for rows that no suite can generate: casts of radius 0 among other casts, and scans
# from far outside any map.
UNGENERATED = {"hm_cast_points", "hm_retrace_beams"}


@needs("valgrind")
class Coverage(Case):
    def kernels(self):
        """The functions that one file of kernels takes from another, the table's among them."""
        names = set()
        for archive in os.environ["KERNELS"].split(os.pathsep):
            listed = self.start("nm", archive).stdout
            names |= set(re.findall(r" T (hm_\w+)", listed)) & set(re.findall(r" U (\w+)", listed))
        return {BACKEND.sub("", name) for name in names}

    def unreached(self, *options):
        done = self.start("valgrind", "--tool=callgrind", "--toggle-collect=hitmask_measured_loop",
                          "--compress-strings=no", "--callgrind-out-file=calls",
                          PROGRAM, "run", "--suite", "ci", "--repeat", 9, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        entered = re.findall(r"^fn=(\w+)", (self.folder / "calls").read_text(), re.MULTILINE)
        return (self.kernels() | PUBLIC) - {BACKEND.sub("", name) for name in entered}

    def test_every_function_is_in_a_measured_loop(self):
        self.assertEqual(self.unreached(), UNGENERATED, "add a case to data/suites/ci.json")

    def test_set_up_does_not_count(self):
        """This case builds a mask and an index, but only before its measured loop."""
        unreached = self.unreached("--filter", "^circle/ring.*index:on/map:caves")
        self.assertLessEqual({"hm_index_gaps", "hm_index_create", "hm_mask_from_bytes",
                              "hm_ray_exact", "hm_circle_one"}, unreached)
        self.assertNotIn("hm_circle_ring", unreached)


if __name__ == "__main__":
    unittest.main()
