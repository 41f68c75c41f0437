"""`diorama import --watch`."""

import signal
import subprocess

import gltf
from desktop import wait_for
from harness import DIORAMA, CommandTest


class Watching(CommandTest):
    def test_r1_it_outlasts_a_bad_file_and_ends_cleanly_on_sigint(self):
        (self.folder / "art").mkdir()
        (self.folder / "art/model.gltf").write_text("{ half written")
        log = self.folder / "log"
        with log.open("w") as stream:
            child = subprocess.Popen([DIORAMA, "import", "art", "out", "--watch"], cwd=self.folder,
                                     stdout=stream, stderr=stream)
        self.addCleanup(child.wait)
        self.addCleanup(child.kill)
        wait_for(log.read_text, lambda text: "watching art" in text)
        self.assertIn("error: art/model.gltf", log.read_text())
        self.save(gltf.slider(gltf.RED), "art/model.gltf")
        wait_for(log.read_text, lambda text: "art/model.gltf -> out/model.dioprefab" in text)
        child.send_signal(signal.SIGINT)
        self.assertEqual(child.wait(240), 0)
        self.assertIn("1 up to date", self.diorama("import", "art", "out").stdout)

    def test_wrong_uses(self):
        self.fails(1, "import", "absent", "--watch", saying=["absent"])
        self.fails(2, "import", ".", "--watch", "--json", saying=["--json"])
