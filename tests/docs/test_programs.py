"""Follows docs/tutorial.md block by block in an empty folder, and plays each step's game.

With TUTORIAL_PICTURE set to a path, it also takes the page's picture, at full size.
"""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENTER = re.compile(r"^static void enter\(.*?^\}\n", re.MULTILINE | re.DOTALL)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = dict(os.environ, XDG_DATA_HOME=str(self.folder / "data"),
                                PATH=f"{Path(os.environ['DIORAMA']).parent}:{os.environ['PATH']}",
                                CFLAGS="-Wall -Werror")

    def run_command(self, command, **environment):
        done = subprocess.run(command, shell=isinstance(command, str), cwd=self.folder, text=True,
                              env=self.environment | environment, capture_output=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def play(self, program, words):
        done = self.run_command([program], LD_PRELOAD=os.environ["PLAYER"], PLAY=words)
        self.assertEqual([line for line in done.stderr.splitlines() if "[audio-silent]" not in line], [])
        return [json.loads(line) for line in done.stdout.splitlines()]

    def follow_tutorial(self):
        """Does what the page says, and yields each program that it says to run."""
        page = (ROOT / "docs/tutorial.md").read_text()
        for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
            main = self.folder / "main.c"
            if language == "json":
                (self.folder / re.search(r"Save it as `(.*?)`", page)[1]).write_text(text)
            elif language == "c":
                main.write_text(text if "int main" in text else ENTER.sub(lambda _: text, main.read_text()))
            else:
                for line in text.splitlines():
                    if line.startswith("cd "):
                        self.folder /= line[3:]
                    elif line.startswith("build/"):
                        yield line
                    else:
                        self.run_command(line)

    def assert_near(self, place, expected, tolerance=0.05):
        for got, wanted in zip(place, expected, strict=True):
            self.assertAlmostEqual(got, wanted, delta=tolerance, msg=place)

    def check_hero(self, game):
        start, moved, risen, fallen, back = self.play(
            game, "look right look jump look wait down look wait wait look")
        self.assert_near(start["robot"], (0, 0, 1))
        self.assert_near(moved["robot"], (4 * 0.5, 0, 1))
        self.assert_near(risen["robot"], (2, 7 ** 2 / (2 * 20), 1), 0.1)
        self.assertLess(fallen["robot"][1], -0.1)
        self.assert_near(back["robot"], (0, 0, 1))

    def finish_round(self, game, first=""):
        """The round's time and the best one, as the label gives them."""
        end, again = self.play(game, first + " fetch" * 5 + " wait look enter look")
        self.assertEqual((again["gems"], again["label"]), (5, "Gems: 0   Time: 0.0"))
        return tuple(map(float, re.fullmatch(r"Done in (\S+)   Best: (\S+)", end["label"]).groups()))

    def check_score(self, game):
        [midway] = self.play(game, f"fetch right {os.environ.get('TUTORIAL_PICTURE', '')} fetch wait look")
        self.assertRegex(midway["label"], "^Gems: 2 ")
        time, best = self.finish_round(game, "wait")
        self.assertEqual(best, time)
        self.assert_near(self.finish_round(game, "wait wait"), (time + 1, time), 0.11)
        self.assert_near(self.finish_round(game), (time - 1, time - 1), 0.11)
        self.assertTrue((Path(self.environment["XDG_DATA_HOME"]) / "Gems/save.json").exists())

    def test_the_tutorial(self):
        games = self.follow_tutorial()
        self.assertGreater(self.play(next(games), "draw look")[0]["triangles"], 0)

        [level] = self.play(next(games), "draw look")
        self.assertEqual(level["gems"], 5)
        self.assertGreater(level["triangles"], 0)

        self.check_hero(next(games))
        gathering = self.play(next(games), "fetch look " * 5)
        self.assertEqual([seen["gems"] for seen in gathering], [4, 3, 2, 1, 0])
        self.check_score(next(games))

        shipped = next(games)
        (self.folder / "assets").rename(self.folder / "out of reach")
        time, best = self.finish_round(shipped, "draw wait")
        self.assertAlmostEqual(best, time - 1, delta=0.11)
        self.assertEqual(list(games), [])

    def test_the_readmes_program(self):
        """game.docs holds the README's text to this example."""
        self.folder = ROOT
        self.assertGreater(self.play(os.environ["FIRST"], "wait draw look")[0]["triangles"], 1000)


if __name__ == "__main__":
    unittest.main()
