"""Running tools as a user outside the checkout would, and judging the new game's picture."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from statistics import median

from PIL import Image

SOURCE = Path(__file__).parents[2]
BUILD = Path(os.environ["DIORAMA_BUILD"])
VERSION = os.environ["DIORAMA_VERSION"]
LIBDIR = os.environ["DIORAMA_LIBDIR"]
CC, CXX = os.environ["CC"], os.environ["CXX"]

# No window may open, and nothing may lead to another Diorama or to the checkout's repository.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not re.fullmatch(
    "(WAYLAND_)?DISPLAY|XDG_RUNTIME_DIR|SDL_VIDEODRIVER|LD_LIBRARY_PATH|CMAKE_PREFIX_PATH|DESTDIR|"
    "MAKEFLAGS|GIT_.*", name)}


def attempt(*words, cwd="/", **variables):
    return subprocess.run(list(map(str, words)), cwd=cwd, env=ENVIRONMENT | variables, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def run(*words, **options):
    done = attempt(*words, **options)
    assert done.returncode == 0, f"{words} gave {done.returncode}:\n{done.stdout[-6000:]}"
    return done.stdout


def dynamic_entries(binary, tag):
    return re.findall(rf"\({tag}\).*\[(.*)\]", run("readelf", "--dynamic", binary))


def loaded_libraries(program, **variables):
    return {name: Path(path).resolve()
            for name, path in re.findall(r"(\S+) => (.*) \(0x", run("ldd", program, **variables))}


def shrunk(path):
    with Image.open(path) as picture:
        return picture.convert("RGB").resize((320, 180), Image.NEAREST)


def places(picture, fits):
    """Of the pixels whose red, green and blue fit, as shares of the picture's width and height."""
    return [(i % picture.width / picture.width, i // picture.width / picture.height)
            for i, pixel in enumerate(picture.getdata()) if fits(*pixel)]


def share(picture, fits):
    return len(places(picture, fits)) / (picture.width * picture.height)


def is_green(red, green, blue):
    return green > red + 25 and green > blue + 25


class OutsideTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def play(self, program):
        """From another working folder. The engine may say nothing but that no sound is heard."""
        printed = run(program, "--screenshot", self.folder / "game.png")
        self.assertNotRegex(printed, r"diorama:(?!.*\[audio-silent\])")
        return shrunk(self.folder / "game.png")

    def assert_shows_the_game(self, picture):
        self.assertGreater(share(picture, is_green), 0.25, "the meadow")
        self.assertGreater(share(picture, lambda r, g, b: b > r + 40), 0.3, "the sky")
        gems = places(picture, lambda r, g, b: r > 200 and 140 < g < 215 and b < 100)
        self.assertGreater(max(gems)[0] - min(gems)[0], 0.2)
        # The robot's orange body starts above the middle, and has walked towards the camera.
        body = places(picture, lambda r, g, b: r > 190 and g < 110 and b < 80)
        self.assertGreater(len(body), 10)
        self.assertAlmostEqual(median(x for x, _ in body), 0.5, delta=0.02)
        self.assertGreater(median(y for _, y in body), 0.52)
        self.assertTrue(any(x < 0.2 and y < 0.1 for x, y in places(picture, lambda *rgb: min(rgb) > 250)),
                        "the score")
