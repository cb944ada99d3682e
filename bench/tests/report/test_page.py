"""Makes pages as a user does, and looks at them in headless Chromium.

usage: test_page.py PROGRAM ROS_MAP PLUGIN
"""
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser

PROGRAM, ROS_MAP, PLUGIN = (str(Path(path).resolve()) for path in sys.argv[1:4])
QUICK = "--repetitions 1 --repetition-ms 0.01".split()
SMALL = [*QUICK, *"--queries 512 --batches 1 --samples 4,8,16 --step 1,4".split()]
SUITE = {"format": "hitmask-suite", "version": 1,
         "cases": [{"kind": ["point", "circle"], "map": "posts:128", "queries": 256}]}
HOSTILE = "<img src=x onerror=document.title='run'>\"&amp;<!--"

# Pairs of a chart's texts that cover each other.
COLLISIONS = """[...e.querySelectorAll("text")].flatMap((a, k, all) => all.slice(0, k).filter(b => {
    const p = a.getBoundingClientRect(), q = b.getBoundingClientRect();
    return p.left < q.right && q.left < p.right && p.top + 2 < q.bottom && q.top + 2 < p.bottom;
}).map(b => [a.textContent, b.textContent]))"""
CENTRE = "(b => ({x: b.left + b.width / 2, y: b.top + b.height / 2}))(e.getBoundingClientRect())"
MIDDLE = f"(e.scrollIntoView({{block: 'center'}}), {CENTRE})"
TEXT_BOXES = "(r => (r.selectNodeContents(e), [...r.getClientRects()]))(new Range())"
LINE_COUNT = f"new Set({TEXT_BOXES}.map(b => b.top)).size"
IN_SIGHT = f"{TEXT_BOXES}.every(b => b.left >= 0 && b.right <= innerWidth)"


def setUpModule():
    global browser
    browser = Browser()
    unittest.addModuleCleanup(browser.close)


def write_grid(path, *solid):
    """A map of 40 by 40 pixels."""
    rows = ("".join("#" if (x, y) in solid else "." for x in range(40)) for y in range(40))
    Path(path).write_text("\n".join(rows))


def load(path):
    return json.loads(Path(path).read_text())


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def hitmask(self, *arguments, status=(0,), stdin=""):
        done = subprocess.run([PROGRAM, *arguments], input=stdin, text=True, capture_output=True,
                              timeout=100)
        self.assertIn(done.returncode, status, done.stderr)
        return done

    def show(self, *arguments, **options):
        """Opens the command's page, checks what holds for every page, and returns its text."""
        self.hitmask(*arguments, "--html", "page.html", **options)
        browser.open("page.html")
        browser.each("details", "e.open = true")
        self.assert_self_contained()
        for width in 320, 800, 1200:
            self.assert_fits(width)
        markup = re.sub('base64,[^"]*', "", browser.each("main", "e.innerHTML")[0])
        self.assertEqual(re.findall(r"(?m)^.*(?:\bnan\b|\binf\b|\(null\)).*", markup), [])
        return browser.evaluate("document.body.innerText")

    def assert_self_contained(self):
        fetched = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
        self.assertEqual([url for url in fetched if not url.startswith("data:image/png")],
                         [Path("page.html").resolve().as_uri()])
        for link in browser.each("[href], [src]", "e.getAttribute('href') ?? e.src"):
            self.assertRegex(link, "^(#|data:image/png;base64,)")
        self.assertNotIn(None, browser.each("[href^='#']",
                                            "document.querySelector(e.getAttribute('href'))?.id"))
        self.assertNotRegex(browser.each("style")[0], r"url\(|@import")
        for complaint in "Log.entryAdded", "Runtime.exceptionThrown":
            self.assertEqual(browser.seen(complaint), [])

    def assert_fits(self, width):
        browser.display(width)
        self.assertLessEqual(browser.evaluate("document.documentElement.scrollWidth"), width)
        lefts = browser.each("body, text", "e.getBoundingClientRect().left")
        self.assertGreaterEqual(min(lefts), 0)
        self.assertEqual(sum(browser.each(".plot, .ratio", COLLISIONS), []), [], f"at {width} px")

    def tip(self):
        return browser.each("#tip")[0]


class Sweep(Case):
    def sweep(self):
        text = self.show("sweep", "--map", "posts:256", *SMALL, "--json", "results.json")
        return text, load("results.json")

    def test_the_page_agrees_with_the_results(self):
        text, results = self.sweep()
        self.assertRegex(browser.each("h1")[0], "^Use ")
        self.assertEqual(browser.each(".advice h2"),
                         [f"For {advice['subject']}" for advice in results["recommendations"]])
        self.assertEqual(len(browser.each(".plot [data-tip]")), len(results["results"]))
        self.assertEqual(len(browser.each(".plot .ring")),
                         sum(row["pareto"] for row in results["results"]))
        for phrase in ["Cost (ns a query)", "Error at p99 (px)", results["runs"][0]["cpu"],
                       results["runs"][0]["command"]]:
            self.assertIn(phrase, text)

        errors = {(row["samples"], row["step"]): row["extended"]["error_p99"]
                  for row in results["results"]
                  if row["case"].startswith("distance/point/march") and row["backend"] == "plain"}
        cells = browser.each("#panel-1 .heat b", "parseFloat(e.textContent.replace('✓', ''))")
        self.assertEqual(len(cells), 6)
        for cell, setting in zip(cells, sorted(errors)):
            self.assertAlmostEqual(cell, errors[setting], delta=errors[setting] / 100)
        self.assertEqual(len(browser.each("#panel-1 polyline.colour-1:not(.hollow)")), 1)

        ring = next(row for row in results["results"]
                    if row["method"] == "ring" and row["samples"] == 16 and row["index"])
        self.assertIn("Where ring of 16 samples errs", text)
        self.assertIn("It answers {missed:,} of {scored_queries:,} queries wrongly; 400 are marked"
                      .format(**ring["extended"]), text)
        self.assertEqual(len(browser.each("#panel-0 .map .fault")), 400)
        self.assertEqual(len(browser.each(".close-up")), 4)

    def test_the_advice_has_the_terminals_two_lines_and_they_fit_a_phone(self):
        self.sweep()
        printed = " ".join(self.hitmask("report", "results.json").stdout.split())
        lines = browser.each(".advice tr:has(td)", "[...e.cells].map(c => c.textContent).join(' ')")
        self.assertEqual([line.split()[0] for line in lines], ["keep", "switch"] * 4)
        for line in lines + browser.each(".advice > div > p"):
            self.assertIn(" ".join(line.split()), printed)
        self.assertIn("a single call, with cold caches",
                      "".join(browser.each(".plot [data-tip]", "e.dataset.tip")))
        browser.phone(320)
        self.assertEqual(set(browser.each(".advice td", IN_SIGHT)), {True})

    def test_values_show_on_hover_touch_and_focus(self):
        self.sweep()
        cell = "#panel-0 .heat tr:last-child td"
        browser.call("Input.dispatchMouseEvent", type="mouseMoved", **browser.each(cell, MIDDLE)[0])
        self.assertRegex(self.tip(), r"^ring of 16 samples\n(.*\n)*missed collisions: [\d,]+ of ")
        self.assertRegex(self.tip(), r"up to [\d.]+% at 95% confidence: over --max-miss 1")

        browser.phone(320)
        browser.tap(**browser.each("#panel-0 .map .worst", MIDDLE)[0])
        self.assertIn("a missed collision", self.tip())
        self.assertLessEqual(browser.each("#tip", "e.getBoundingClientRect().right")[0], 320)

        browser.call("Input.dispatchKeyEvent", type="keyDown", key="Escape")
        browser.each("#panel-0 .plot .probe", "e.focus()")
        tips = browser.each("#panel-0 .plot [data-tip]", "e.dataset.tip")
        self.assertEqual(self.tip(), tips[0])
        browser.call("Input.dispatchKeyEvent", type="keyDown", key="ArrowRight")
        self.assertEqual(self.tip(), tips[1])

        paper = "getComputedStyle(e).backgroundColor.match(/\\d+/g).map(Number)"
        self.assertGreater(min(browser.each("body", paper)[0]), 240)
        browser.display(scheme="dark")
        self.assertLess(max(browser.each("body", paper)[0]), 40)

    def test_a_tap_shows_the_nearest_mark_or_none(self):
        self.sweep()
        browser.phone()
        plot = "#panel-0 .plot .probe"
        (middle,) = browser.each(plot, MIDDLE)
        marks = browser.each(f"{plot} [data-tip]", f"[{CENTRE}, e.dataset.tip]")
        taps = [(middle["x"] + dx, middle["y"] + dy) for dx in (-110, 110) for dy in (-140, 0, 140)]
        taps += [(mark["x"] + 3, mark["y"] - 9) for mark, _ in marks]
        shown = set()
        for x, y in taps:
            browser.evaluate("document.activeElement.blur()")
            browser.tap(x, y)
            away = {tip: math.hypot(mark["x"] - x, mark["y"] - y) for mark, tip in marks}
            away[""] = 24
            self.assertAlmostEqual(away[self.tip()], min(away.values()), delta=1)
            shown.add(self.tip())
        self.assertTrue("" in shown and len(shown) > 2)

    def test_a_wide_heat_table_scrolls_on_a_phone_and_breaks_no_number(self):
        self.show("sweep", "distance", "--shape", "point", "--map", "rooms:128", *QUICK,
                  "--queries", "64", "--samples", "8,64", "--step", "0.25,0.5,1,1.5,2,3,4,6,8,12")
        browser.phone(320)
        self.assertEqual(set(browser.each(".heat td > *", LINE_COUNT)), {1})
        self.assertGreater(browser.each(".heat", "(e.parentNode.scrollLeft = 999, "
                                                 "e.parentNode.scrollLeft)")[0], 0)
        self.assertEqual(set(browser.each(".heat th:first-child", IN_SIGHT)), {True})
        last = ".heat tr:last-child td:last-child"
        browser.tap(**browser.each(last, MIDDLE)[0])
        self.assertRegex(self.tip(), "^march of 64 samples and step 12")

    def test_the_close_up_shows_the_samples_and_the_wall(self):
        write_grid("map.txt", (23, 23))
        Path("rows.csv").write_text("x,y,r\n20,20,8\n")
        text = self.show("sweep", "circle", "--map", "map.txt", "--input", "rows.csv", *QUICK,
                         "--samples", "4")
        self.assertIn(f"A wall reaches {8 - math.hypot(3, 3):.2f} px into this circle", text)
        starts = "(p => [p.x, p.y])(e.getPointAtLength(0))"
        self.assertEqual(browser.each(".close-up path.samples", starts),
                         [[28, 20], [20, 28], [12, 20], [20, 12]])
        self.assertEqual(browser.each(".close-up circle.truth", "e.cx.baseVal.value"), [23])
        solid = browser.evaluate("""(async () => {
            const source = document.querySelector(".close-up image"), picture = new Image();
            picture.src = source.href.baseVal;
            await picture.decode();
            const side = picture.width, pen = new OffscreenCanvas(side, side).getContext("2d");
            pen.drawImage(picture, 0, 0);
            return [...pen.getImageData(0, 0, side, side).data].flatMap((value, k) =>
                k % 4 == 3 && value ? [[(k >> 2) % side + source.x.baseVal.value,
                                        Math.floor(k / 4 / side) + source.y.baseVal.value]] : []);
        })()""")
        self.assertEqual(solid, [[23, 23]])

    def test_the_close_up_shows_an_obstacle_inside_the_rim(self):
        write_grid("map.txt", (21, 21))
        Path("rows.csv").write_text("x,y,r\n20,20,12\n")
        text = self.show("sweep", "distance", "--map", "map.txt", "--input", "rows.csv", *QUICK,
                         "--samples", "8", "--step", "1")
        self.assertIn("a wall lies inside the rim", text)
        left, top, side, _ = browser.each(".close-up > svg", "e.getAttribute('viewBox')")[0].split()
        self.assertLess(max(int(left), int(top)), 20 - 12 - 1)
        self.assertGreater(int(left) + int(side), 20 + 12 + 1)

    def test_a_heat_table_fits_a_phone_and_follows_the_keys(self):
        self.show("sweep", "distance", "--shape", "point", "--map", "rooms:128", *QUICK,
                  "--queries", "64", "--max-error", "2")
        browser.display(320)
        self.assertEqual(browser.each(".heat", "e.parentNode.scrollWidth"),
                         browser.each(".heat", "e.parentNode.clientWidth"))
        browser.each(".heat", "e.focus()")
        place = "[e.parentNode.rowIndex, e.cellIndex]"
        (first,) = browser.each(".heat .current", place)
        browser.evaluate("scrollTo(0, 0)")
        browser.call("Input.dispatchKeyEvent", type="keyDown", key="ArrowDown")
        (below,) = browser.each(".heat .current", place)
        self.assertTrue(below[0] > first[0] and below[1] == first[1], (first, below))
        (top,) = browser.each(".heat .current", "e.getBoundingClientRect().top")
        self.assertTrue(0 <= top < 900, top)

    def test_warnings_reach_the_page(self):
        write_grid("map.txt", *[(x, y) for x in range(40) for y in range(1, 40)])
        self.hitmask("sweep", "point", "--map", "map.txt", *QUICK, "--json", "results.json")
        self.show("report", "results.json")
        self.assertRegex(browser.each(".gaps")[0], r"Warnings\s*map.txt.* solid")

    def test_world_units(self):
        text = self.show("sweep", "ray", "--map", ROS_MAP, "--units", "world", *SMALL,
                         "--max-error", "0.1m")
        self.assertIn("Error at p99 (m)", text)
        self.assertIn("budget, 0.1 m", text)
        self.assertRegex(browser.each("header")[0], "a pixel is 0.05 m")
        self.assertEqual([words for words in browser.each(".advice p, .heat th") if "px" in words],
                         [])

    def test_every_other_kind_and_no_times(self):
        others = "point circle-pair box-pair cast nearest overlap contacts".split()
        self.show("sweep", *others, "--map", "rooms:128", *SMALL)
        self.assertEqual(len(browser.each("section")), len(others))
        charts = dict(browser.each("section", "[e.querySelector('h2').textContent, "
                                              "e.querySelector('.axis-title')?.textContent]"))
        self.assertIsNone(charts["nearest"])
        self.assertIn("Collisions missed, and false hits (%)", charts["overlap"])
        self.show("sweep", "circle", "--map", "posts:128", "--repetitions", "0")
        self.assertEqual((len(browser.each(".plot")), len(browser.each(".heat"))), (0, 1))
        self.assertRegex(browser.each("h1")[0], "^Use the exact method")


class Later(Case):
    """Pages from result files."""

    def measure(self, *arguments, name="map.txt", **options):
        write_grid("map.txt", (10, 10), (25, 30))
        self.hitmask("sweep", "circle", "--map", name, *SMALL, "--json", "results.json", *arguments,
                     **options)

    def test_a_map_that_has_changed_or_gone(self):
        self.measure()
        self.assertNotIn("not drawn", self.show("report", "results.json"))
        write_grid("map.txt", (10, 11))
        self.assertIn("map.txt has changed since", self.show("report", "results.json"))
        os.remove("map.txt")
        self.assertRegex(self.show("report", "results.json"), "The map is not drawn: .*map.txt")
        self.assertEqual((len(browser.each(".plot")), len(browser.each(".map"))), (1, 0))
        os.mkfifo("map.txt")
        self.assertIn("map.txt is not a plain file", self.show("report", "results.json"))

    def test_a_map_from_standard_input(self):
        self.measure(name="-", stdin="." * 20 + "\n" + "." * 10 + "#" + "." * 9)
        self.assertIn("standard input cannot be read again", self.show("report", "results.json"))

    def test_queries_that_have_changed(self):
        write_grid("map.txt", (10, 10))
        Path("rows.csv").write_text("x,y,r\n12,12,9\n")
        self.hitmask("sweep", "circle", "--map", "map.txt", "--input", "rows.csv", *QUICK, "--json",
                     "results.json")
        Path("rows.csv").write_text("x,y,r\n30,30,2\n")
        self.assertIn("Only its worst query is marked: rows.csv no longer",
                      self.show("report", "results.json"))

    def test_a_plug_in_is_shown_and_not_run(self):
        shutil.copy(PLUGIN, "mine.so")
        self.measure("point", "--plugin", "./mine.so")
        os.remove("mine.so")
        results = load("results.json")
        name = next(row["backend"] for row in results["results"] if "plugin" in row["settings"])
        self.show("report", "results.json")
        self.assertIn(name, browser.each(".legend li"))

        erring = next(row for row in results["results"] if row["method"] == "ring")
        erring["settings"]["plugin"] = "./mine.so"
        Path("results.json").write_text(json.dumps({**results, "results": [erring]}))
        self.assertIn("a report does not run plug-ins", self.show("report", "results.json"))

    def test_shards_from_two_cpus(self):
        for shard in "12":
            self.measure("--shard", f"{shard}/2")
            results = load("results.json")
            results["runs"][0]["cpu"] = f"CPU {shard}"
            Path(f"{shard}.json").write_text(json.dumps(results))
        self.assertIn("missing shard 2/2", self.show("report", "1.json", status=[3]))
        self.assertEqual(browser.each(".advice"), [])
        self.show("report", "1.json", "2.json")
        self.assertEqual(browser.each(".advice a", "document.querySelector(e.hash).innerText"
                                                   ".match(/Timed on (.*)\\./)[1]"),
                         ["CPU 1", "CPU 2"])
        self.assertEqual(len(browser.each("footer dl")), 2)

    def test_many_maps_lead_with_the_worst(self):
        os.mkdir("maps")
        for k in range(9):
            write_grid(f"maps/{k}.txt", *[(x, y) for x in range(40) for y in range(k + 5)])
        write_grid("maps/specks.txt", (10, 10), (25, 30))
        Path("maps/ragged.txt").write_text("..#\n.\n")
        text = self.show("sweep", "circle", "--map", "maps", *SMALL, status=[2])
        self.assertEqual(browser.each("section > h2"), ["circle on maps/specks.txt, the worst map"])
        self.assertEqual((len(browser.each(".folded")), len(browser.each(".close-up"))), (9, 1))
        self.assertRegex(text, r"Each setting at its worst(.|\n)*ring\s+16\s.*missed\s+maps/specks")
        self.assertRegex(text, "Failed: .*ragged.txt")
        browser.phone(320)
        names = browser.each("section > .scroll td", f"[e.textContent, {IN_SIGHT}]")
        self.assertEqual({seen for name, seen in names if name.startswith("maps/")}, {True})

    def test_a_caption_claims_nothing_of_one_map_that_holds_only_of_all(self):
        write_grid("specks.txt", (10, 10), (25, 30))
        write_grid("block.txt", *[(x, y) for x in range(10, 30) for y in range(10, 30)])
        self.show("sweep", "circle", "--map", "specks.txt", "--map", "block.txt", *SMALL,
                  "--max-miss", "25")
        self.assertGreater("".join(browser.each(".folded .heat b")).count("✓"), 1)
        (caption,) = browser.each(".folded figure:has(.probe use.fault) figcaption")
        self.assertNotIn("nearest", caption)
        self.assertIn("none is within the budget on every map", caption)

    def test_each_map_is_held_once_and_lies_under_its_own_faults(self):
        sides = [64, 96, 128]
        self.show("sweep", *(f"--map=posts:{side}" for side in sides), *SMALL)
        self.assertEqual(sorted(browser.each("symbol", "e.viewBox.baseVal.width")), sides)
        pictures = browser.each(".map use[href^='#map-']", """[
            parseInt(e.closest(".map").style.aspectRatio),
            document.querySelector(e.getAttribute("href")).viewBox.baseVal.width]""")
        self.assertGreater(len(pictures), len(sides))
        for own, drawn in pictures:
            self.assertEqual(drawn, own)

    def test_users_text_stays_text(self):
        tiles = [int(k % 67 == 0) for k in range(1600)]
        layers = [{"type": "tilelayer", "name": name, "width": 40, "height": 40, "data": tiles}
                  for name in ("floor", f"</script>{HOSTILE}")]
        Path(HOSTILE).write_text(json.dumps({"type": "map", "orientation": "orthogonal",
                                             "width": 40, "height": 40, "layers": layers}))
        self.measure("--layer", layers[1]["name"], name=HOSTILE)
        results = load("results.json")
        results["failures"] = [HOSTILE]
        results["runs"][0].update(cpu=HOSTILE, date=HOSTILE, flags=HOSTILE)
        for row in results["results"]:
            row["backend"] = HOSTILE
        Path("results.json").write_text(json.dumps(results))
        export = {"results": [{"command": HOSTILE, "mean": 1}]}
        Path("hyperfine.json").write_text(json.dumps(export))

        text = self.show("report", "results.json", "hyperfine.json", status=[2])
        self.assertEqual(browser.evaluate("document.title"), f"hitmask report on {HOSTILE}")
        self.assertIn(f"layer </script>{HOSTILE}", text)
        self.assertIn(HOSTILE, browser.each(".plot [data-tip]", "e.dataset.tip")[0])
        self.assertEqual((len(browser.each("img")), len(browser.each("script"))), (0, 1))
        self.assertEqual(len(browser.each(".close-up")), 1)
        self.assertIn("1.00 s", self.show("report", "hyperfine.json"))


class OtherCommands(Case):
    def test_agents(self):
        text = self.show("agents", "--map", "rooms:128", "--agents", "300,20", "--cell", "2",
                         *QUICK)
        self.assertRegex(browser.each("h1")[0], r"^300 agents \(yield.*\) make .* arrivals a tick")
        for words in ("Arrivals a tick against cost", "Where agents stall", "Where agents went",
                      "seek: each heads for a goal", "uniform: draws evenly"):
            self.assertIn(words, text)
        pictures = browser.each(".gallery h3")
        self.assertEqual(pictures[:4] + pictures[-4:],
                         ["yield", "yield, lanes", "yield, traffic", "wait",
                          "first-free", "random", "persistent", "uniform"])
        images = browser.each(".gallery .map image", "e.href.baseVal")
        self.assertEqual((len(images), len(set(images[2:4] + images[-4:]))), (len(pictures), 6))
        self.assertEqual(len(browser.each("symbol image")), 1)

    def test_stress(self):
        text = self.show("stress", "--agents", "100,1000", "--frames", "5", "--budget-ms", "9000",
                         "--map", "rooms:256")
        self.assertIn("A frame of 9000 ms holds at least 1,000 agents", browser.each("h1")[0])
        for phrase in "Frame time (ms)", "budget, 9000 ms":
            self.assertIn(phrase, text)
        self.assertEqual(len(browser.each(".plot .ring")), 2)
        self.assertEqual(browser.each(".bars th"), ["step", "walls", "distance", "contacts"] * 2)

    def test_of_two_engines_that_hold_the_crowd_the_quicker_is_named(self):
        self.show("stress", "--agents", "100", "--frames", "2", "--budget-ms", "9000",
                  "--map", "rooms:256", "--json", "frames.json")
        stored = load("frames.json")
        for quick in stored["stress"]:
            for series in stored["stress"]:
                series["sizes"][0]["frame"]["p99_ms"] = 1 if series is quick else 2
            Path("frames.json").write_text(json.dumps(stored))
            self.show("report", "frames.json")
            self.assertIn(f"with {quick['backend']}.", browser.each("h1")[0])

    def test_compare_in_lockstep(self):
        Path("suite.json").write_text(json.dumps(SUITE))
        self.show("compare", "--base", PROGRAM, "--suite", "suite.json", "--tolerance", "500",
                  "--json", "gate.json", status=[0, 3])
        gate = load("gate.json")
        self.assertEqual(browser.each("h1"), [gate["summary"]])
        self.assertEqual(len(browser.each(".ratio .interval")), len(gate["cases"]))
        tips = "".join(browser.each(".ratio[data-tip]", "e.dataset.tip"))
        for case in gate["cases"]:
            self.assertIn(f"{case['ratio_low']:.3f} to {case['ratio_high']:.3f}", tips)

    def test_compare_sorts_by_nearness_to_failing_and_says_why_a_bar_passes(self):
        seeds = Path(__file__).parent.parent / "program/seeds/results"
        gate = load(seeds / "comparison-self-1.0.0.json")
        gate.update(tolerance=2, cases=[
            {**gate["cases"][0], "case": name, "verdict": verdict, "ratio": ratio,
             "ratio_low": ratio - noise, "ratio_high": ratio + noise}
            for name, verdict, ratio, noise in [
                ("level", "ok", 1.005, 0.005), ("gain", "faster", 0.9, 0.01),
                ("noisy", "ok", 0.995, 0.04), ("close", "ok", 1.015, 0.01),
                ("loss", "slower", 1.05, 0.01)]])
        Path("gate.json").write_text(json.dumps(gate))
        self.show("report", "gate.json", status=[1])
        names = ["loss", "noisy", "close", "level", "gain"]
        self.assertEqual(browser.each(".ratio:not(.heading) > :first-child"), names)
        tips = browser.each(".ratio[data-tip]", "e.dataset.tip")
        self.assertEqual(["4% is ruled out" in tip for tip in tips],
                         [False, True, True, False, False])
        self.assertIn("+4%: ok only if", browser.each(".legend")[0])
        legend, first, *_ = browser.each(".legend, .ratio", "e.getBoundingClientRect().top")
        self.assertLess(legend, first)
        browser.phone()
        for name, mark in zip(names, browser.each(".ratio use", CENTRE)):
            browser.evaluate("document.activeElement.blur()")
            browser.tap(mark["x"] - 15, mark["y"])
            self.assertEqual(self.tip().split("\n")[0], name)

    def test_compare_with_a_baseline_has_no_empty_chart(self):
        Path("suite.json").write_text(json.dumps(SUITE))
        self.hitmask("compare", "--suite", "suite.json", "--save", "baseline.json")
        self.show("compare", "baseline.json")
        self.assertEqual(browser.each("figure"), [])
        self.assertIn("ok", browser.each("td"))

    def test_compare_of_files_puts_the_worst_first(self):
        self.hitmask("sweep", "circle", "--map", "posts:128", *SMALL, "--json", "base.json")
        results = load("base.json")
        last = results["results"][-1]
        last.update(checksum="0" * 16, repetitions=[2 * time for time in last["repetitions"]])
        Path(HOSTILE).write_text(json.dumps(results))
        self.assertIn(HOSTILE, self.show("compare", "base.json", HOSTILE, status=[1]))
        self.assertRegex(browser.each("h1")[0], "^Failed")
        self.assertRegex(browser.each(".ratio:not(.heading) > :last-child")[0], "^2.000× .*answers")
        places = browser.each(".ratio use", "parseFloat(e.getAttribute('x'))")
        self.assertGreater(places[0], 70)
        self.assertEqual(set(places[1:]), {50})


if __name__ == "__main__":
    if not CHROMIUM:
        print("skipped: no chromium on the PATH; install it, or set CHROMIUM to its name")
        sys.exit(77)
    unittest.main(argv=[sys.argv[0], *sys.argv[4:]])
