"""`diorama view` on a .dioscene."""

import json

import gltf
from harness import GREEN, RED
from viewing import WindowTest


class ViewSceneTest(WindowTest):
    def write(self, tint):
        path = self.folder / "sea.dioscene"
        path.write_text(json.dumps({"version": 1, "items": [
            {"name": "Sail", "file": "sail.gltf", "tint": tint},
            {"name": "Eye", "kind": "camera", "position": [0, 0, 5],
             "camera": {"projection": "orthographic", "height": 2}}]}))
        return path

    def setUp(self):
        super().setUp()
        model = gltf.Gltf()
        corners = model.accessor([(0, 0, 0), (1, 0, 0), (0, 1, 0)])
        mesh = model.add("meshes", primitives=[
            {"attributes": {"POSITION": corners}, "material": model.material((1, 1, 1, 1))}])
        model.document["scenes"][0]["nodes"].append(model.add("nodes", mesh=mesh))
        self.save(model, "sail.gltf")

    def test_it_opens_from_a_pack(self):
        self.diorama("pack", self.write("#00FF00"), "-o", "game.diopack")
        (self.folder / "sail.gltf").unlink()
        self.open(self.folder / "game.diopack/sea.dioscene", "--set", "tone_mapping=off")
        self.await_colors(GREEN)

    def test_it_has_cameras_and_pauses_and_follows_its_file(self):
        self.open(self.write("#FF0000"), "--set", "tone_mapping=off")
        self.await_title("sea.dioscene")
        self.await_colors(RED)
        for key in ("Right", "0", "1", "c", "space"):
            self.window.press(key)
        self.await_title("sea.dioscene (paused) - camera Eye")
        self.write("#00FF00")
        self.await_box_at(GREEN, (160, 0, 280, 120), slack=2)
        self.assertNotIn("error", self.log.read_text())
