"""The studio's longest frames while a large project is opened, imported, scrolled and searched.

    DIORAMA=build/diorama python3 bench/studio.py [SOURCES]
"""

import os
import statistics
import sys
import time
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path += [str(TESTS / "studio"), str(TESTS / "cli")]
sys.dont_write_bytecode = True

import desktop  # noqa: E402
import gltf  # noqa: E402
from studio_harness import StudioTest  # noqa: E402

desktop.PATIENCE = 1200


class Measurement(StudioTest):  # type: ignore[misc]
    def fill_project(self, count: int) -> None:
        for i in range(count):
            folder = self.project / f"set_{i // 100:02}"
            folder.mkdir(exist_ok=True)
            gltf.slider((i % 7 / 6, i % 5 / 4, i % 3 / 2, 1)).save(folder / f"model_{i:04}.gltf")

    def visit(self, title: str) -> None:
        log = self.folder / "frames"
        marks = [("start", time.monotonic())]
        studio = self.start(DIORAMA_STUDIO_FRAMES=str(log))
        studio.wait("asset: *")
        marks.append(("opening", time.monotonic()))
        studio.wait("up to date")
        marks.append(("importing", time.monotonic()))
        for _ in range(30):
            studio.scroll("browser", 20)
            studio.wait("thumbnail: *")
        marks.append(("scrolling", time.monotonic()))
        for text in "model 1", "set_00 slide", "prefab", "nothing of the kind":
            studio.fill("search", text)
            studio.hover("browser")
        marks.append(("searching", time.monotonic()))
        print(f"{title}: {studio.names('progress: ')[0]}; load average {os.getloadavg()[0]:.1f}")
        studio.quit()
        frames = [[float(number) for number in line.split()] for line in log.read_text().splitlines()]
        for (_, start), (phase, end) in zip(marks, marks[1:]):
            own = [[1000 * seconds for seconds in frame[1:]] for frame in frames if start <= frame[0] < end]
            if own:
                whole, panels, running = zip(*own)
                print(f"  {phase:10} {end - start:6.1f} s, {len(own):4} frames:"
                      f" median {statistics.median(whole):5.1f} ms, longest {max(whole):6.1f};"
                      f" of panels {max(panels):5.1f}; of processor {max(running):5.1f}")

    def runTest(self) -> None:
        self.fill_project(int(sys.argv[1]) if len(sys.argv) > 1 else 5000)
        self.visit("Never imported")
        self.visit("Up to date")


if __name__ == "__main__":
    suite = unittest.TestSuite([Measurement()])  # only a suite calls setUpClass
    sys.exit(not unittest.TextTestRunner(verbosity=0).run(suite).wasSuccessful())
