"""An X server of the tests' own, and a user's hands and eyes on it."""

import os
import subprocess
import time
from urllib.parse import quote

from PIL import ImageGrab
from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage, SelectionNotify

from harness import WITHOUT_DISPLAY

PATIENCE = 60  # seconds; only a test that is failing waits this long


def wait_for(observe, accept=bool):
    """Returns the first observation that is accepted."""
    deadline = time.monotonic() + PATIENCE
    while not accept(seen := observe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting; the last seen was {seen!r}")
        time.sleep(0.03)
    return seen


class Desktop:
    def __init__(self, width=800, height=600):
        self.screen = f"{width}x{height}x24"

    def __enter__(self):
        # The server picks a free display, and writes its number once it is ready.
        reader, writer = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", self.screen, "-nolisten", "tcp", "-noreset"],
            pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        try:
            with open(reader) as pipe:
                self.name = f":{int(pipe.readline())}"
            self.display = Display(self.name)
        except BaseException:
            self.stop_server()
            raise
        self.environment = WITHOUT_DISPLAY | {"DISPLAY": self.name}
        return self

    def __exit__(self, *_):
        self.display.close()
        self.stop_server()

    def stop_server(self):
        self.server.terminate()
        self.server.wait()

    def atom(self, name):
        return self.display.get_atom(name)

    def xdotool(self, *arguments, check=True):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=check,
                              capture_output=True, text=True, timeout=PATIENCE).stdout

    def find_window(self, pid):
        """The viewer's window, once it is showing a file; else None."""
        found = self.xdotool("search", "--all", "--onlyvisible", "--pid", pid, "--name", " - Diorama$",
                             check=False)
        return Window(self, int(found)) if found else None


class Window:
    def __init__(self, desktop, number):
        self.desktop, self.number = desktop, number
        self.window = desktop.display.create_resource_object("window", number)
        # There is no window manager to do this.
        desktop.xdotool("windowmove", number, 0, 0, "windowfocus", number)

    def title(self):
        return self.window.get_full_text_property(self.desktop.atom("_NET_WM_NAME"))

    def picture(self):
        place = self.window.get_geometry()
        return ImageGrab.grab((place.x, place.y, place.x + place.width, place.y + place.height),
                              xdisplay=self.desktop.name)

    def press(self, *keys):
        self.desktop.xdotool("key", *keys)

    def drag(self, button, dx, dy):
        self.desktop.xdotool("mousemove", 150, 100, "mousedown", button, "mousemove", 150 + dx, 100 + dy,
                             "mouseup", button)

    def turn_wheel(self, notches):
        self.desktop.xdotool("mousemove", 150, 100, "click", "--repeat", abs(notches), "--delay", 5,
                             4 if notches > 0 else 5)

    def resize(self, width, height):
        self.desktop.xdotool("windowsize", self.number, width, height)

    def send(self, message, *words):
        data = (32, [*words, 0, 0, 0, 0][:5])
        self.window.send_event(ClientMessage(window=self.window, client_type=self.desktop.atom(message),
                                             data=data))
        self.desktop.display.flush()

    def close(self):
        self.send("WM_PROTOCOLS", self.desktop.atom("WM_DELETE_WINDOW"), X.CurrentTime)

    def receive(self, accept):
        display = self.desktop.display
        return wait_for(lambda: display.next_event() if display.pending_events() else None,
                        lambda event: event is not None and accept(event))

    def receive_message(self, name):
        self.receive(lambda event: event.type == X.ClientMessage
                     and event.client_type == self.desktop.atom(name))

    def drop(self, *paths):
        """Plays a file manager's part in the XDND protocol, version 5."""
        atom = self.desktop.atom
        source = self.desktop.display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        source.change_property(atom("XdndTypeList"), Xatom.ATOM, 32, [atom("text/uri-list")])
        self.send("XdndEnter", source.id, 5 << 24, atom("text/uri-list"))
        self.send("XdndPosition", source.id, 0, 10 << 16 | 10, X.CurrentTime, atom("XdndActionCopy"))
        self.receive_message("XdndStatus")
        self.send("XdndDrop", source.id, 0, X.CurrentTime)
        asked = self.receive(lambda event: event.type == X.SelectionRequest)
        uris = "".join(f"file://{quote(str(path))}\r\n" for path in paths).encode()
        asked.requestor.change_property(asked.property, asked.target, 8, uris)
        asked.requestor.send_event(SelectionNotify(time=asked.time, requestor=asked.requestor,
                                                   selection=asked.selection, target=asked.target,
                                                   property=asked.property))
        self.desktop.display.flush()
        self.receive_message("XdndFinished")
        source.destroy()
