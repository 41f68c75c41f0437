"""Replays the recording in Ember as it is shipped: the program and its pack, alone in a folder.

    playthrough.py PROGRAM PACK RECORDING
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from PIL import Image

PROGRAM, PACK, RECORDING = sys.argv[1:4]
GOLD = (0xFF, 0xC0, 0x50)
AGAIN = "if a level or a rule has changed, build the target ember_recording"


class Playthrough(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "game").mkdir()
        self.program = shutil.copy(PROGRAM, self.folder / "game")
        shutil.copy(PACK, self.folder / "game")

    def play(self, *arguments):
        """Gives the screen that it ended on, the score, the best score and the picture."""
        picture = self.folder / "picture.png"
        run = subprocess.run([self.program, "--picture", picture, *arguments], cwd=self.folder, text=True,
                             env=os.environ | {"XDG_DATA_HOME": str(self.folder / "saves")},
                             capture_output=True, timeout=300)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertEqual([line for line in run.stderr.splitlines()
                          if line.startswith("diorama:") and "[audio-silent]" not in line], [])
        report = re.fullmatch(r"Screen: (\w+)\. Score: (\d+)\. Best: (\d+)\.\n", run.stdout)
        screen, score, best = report.groups()
        with Image.open(picture) as image:
            return screen, int(score), int(best), image.convert("RGB")

    def assert_shows(self, picture, gold_box):
        """A world of many colours, and gold lettering in that part of the 640 by 360 screen."""
        self.assertGreater(len(picture.getcolors(1 << 24)), 1000)
        scale = picture.width // 640
        part = picture.crop([side * scale for side in gold_box])
        self.assertGreater(list(part.getdata()).count(GOLD), 20 * scale * scale)

    def test_it_wins_and_a_second_run_finds_the_high_score(self):
        screen, _, best, picture = self.play("--replay", RECORDING, "--seconds", "6")
        self.assertEqual((screen, best), ("dungeon", 0))
        self.assert_shows(picture, (560, 8, 632, 34))  # the score

        screen, score, best, picture = self.play("--replay", RECORDING)
        self.assertEqual(screen, "win", AGAIN)
        self.assertGreater(score, 0)
        self.assertEqual(best, score)
        self.assert_shows(picture, (40, 84, 220, 108))  # the heading

        screen, _, best, picture = self.play()
        self.assertEqual((screen, best), ("title", score))
        self.assert_shows(picture, (270, 286, 370, 302))  # the best score


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
