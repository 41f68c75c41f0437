"""Works the studio in a real window, by the names that its controls give their places."""

import subprocess
from collections import namedtuple

from desktop import PATIENCE, Desktop, wait_for
from harness import DIORAMA, CommandTest


class Place(namedtuple("Place", "x y width height")):
    def at(self, across=0.5, down=0.5):
        return round(self.x + self.width * across), round(self.y + self.height * down)


class Studio:
    """A `where` is a place's name, or a pixel. A name that ends in * stands for any that starts so."""

    def __init__(self, desktop, process, places_file):
        self.desktop, self.process, self.places_file = desktop, process, places_file
        self.window = wait_for(lambda: self.check_running() or desktop.find_window(process.pid))

    def check_running(self):
        if self.process.poll() is not None:
            raise AssertionError(f"the studio ended, with status {self.process.returncode}")

    def places(self):
        self.check_running()
        lines = self.places_file.read_text(errors="replace").splitlines() if self.places_file.exists() else []
        rows = (line.split(" ", 4) for line in lines)
        return {row[4]: Place(*map(int, row[:4])) for row in rows
                if len(row) == 5 and row[0].lstrip("-").isdigit()}

    def names(self, prefix=""):
        """What follows the prefix, in each name that has it now."""
        return [name[len(prefix):] for name in self.places() if name.startswith(prefix)]

    def find(self, name, places=None):
        places = self.places() if places is None else places
        if not name.endswith("*"):
            return places.get(name)
        return next((place for known, place in places.items() if known.startswith(name[:-1])), None)

    def wait(self, name):
        """Its place, once it is there and has stopped moving: a popup takes a frame or two to settle."""
        seen = [None]

        def look():
            places = self.places()
            seen.append(self.find(name, places))
            return list(places)

        wait_for(look, lambda _: seen[-1] is not None and seen[-1] == seen[-2])
        return seen[-1]

    def wait_gone(self, name):
        wait_for(self.places, lambda places: not self.find(name, places))

    def wait_status(self, words):
        return wait_for(lambda: "".join(self.names("status: ")), lambda status: words in status)

    def pixel(self, where):
        return self.wait(where).at() if isinstance(where, str) else where

    def hover(self, where):
        """Returns once the studio has seen all input so far, and a place is still under the pointer."""

        def is_there():
            x, y = aim = self.pixel(where)
            steps = [(x + 1, y), aim] if self.find("pointer") == (x, y, 0, 0) else [aim]
            for step in steps:
                self.desktop.xdotool("mousemove", *step)
                wait_for(lambda: self.find("pointer"), lambda place: place == (*step, 0, 0))
            return aim == self.pixel(where)

        wait_for(is_there)

    def click(self, where, button=1):
        self.hover(where)
        self.desktop.xdotool("click", button)

    def choose(self, *wheres):
        """Clicks each in turn, as a menu and then its item."""
        for where in wheres:
            self.click(where)

    def press(self, *keys):
        self.window.press(*keys)

    def type(self, text):
        self.desktop.xdotool("type", "--delay", 2, "--", text)

    def fill(self, where, text):
        """Replaces what a field or a number holds, and presses Enter."""
        self.click(where)
        self.press("ctrl+a")
        self.type(str(text))
        self.press("Return")

    def drag(self, start, end, button=1, steps=4):
        """Moves that come within one frame count as one, so each step presses a key that does nothing."""
        self.hover(start)
        (x0, y0), (x1, y1) = self.pixel(start), self.pixel(end)
        moves = []
        for step in (*range(1, steps + 1), steps):
            x, y = x0 + (x1 - x0) * step // steps, y0 + (y1 - y0) * step // steps
            moves += ["mousemove", x, y, "key", "F12"]
        self.desktop.xdotool("mousemove", x0, y0, "mousedown", button, *moves, "mouseup", button)

    def scroll(self, where, notches):
        """Down, if `notches` is positive."""
        self.desktop.xdotool("mousemove", *self.pixel(where), "click", "--repeat", abs(notches), "--delay", 2,
                             5 if notches > 0 else 4)

    def reveal(self, name, pane="inspector"):
        """Scrolls a pane down until the place is in sight."""
        wait_for(lambda: self.find(name) or self.scroll(self.wait(pane).at(0.02, 0.5), 2))
        return self.wait(name)

    def drop(self, *paths):
        self.window.drop(*paths)

    def picture(self, name=None):
        """Of the window, or of one place."""
        if name is None:
            return self.window.picture()
        x, y, width, height = self.wait(name)
        return self.window.picture().crop((x, y, x + width, y + height))

    def quit(self):
        """Closes the window, discarding any edits, and gives the exit status."""
        self.window.close()

        def has_ended():
            try:
                if self.find("Discard"):
                    self.desktop.xdotool("mousemove", *self.places()["Discard"].at(), "click", 1)
            except (AssertionError, KeyError):
                pass
            return self.process.poll() is not None

        wait_for(has_ended)
        return self.process.returncode


class StudioTest(CommandTest):
    """`self.project` is an empty folder, inside `self.folder`. A studio must end well, so a leak fails."""

    screen = 1280, 720

    @classmethod
    def setUpClass(cls):
        cls.desktop = cls.enterClassContext(Desktop(*cls.screen))

    def setUp(self):
        super().setUp()
        self.folder = self.folder.resolve()
        self.project = self.folder / "project"
        self.project.mkdir()

    def start(self, *arguments, folder=None, **environment):
        places = self.folder / "places"
        places.unlink(missing_ok=True)
        environment["DIORAMA_STUDIO_PLACES"] = str(places)
        process = subprocess.Popen([DIORAMA, "studio", folder or self.project, *map(str, arguments)],
                                   cwd=self.folder, env=self.desktop.environment | environment)
        self.addCleanup(process.wait, PATIENCE)
        self.addCleanup(process.kill)
        studio = Studio(self.desktop, process, places)
        self.addCleanup(
            lambda: self.assertEqual(studio.quit() if process.poll() is None else process.returncode, 0))
        studio.wait("view")
        return studio
