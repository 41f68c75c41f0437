"""The whole way from a dropped model to a game, and the ways in which work could be lost."""

import base64
import json
import os
import subprocess

import gltf
from desktop import wait_for
from harness import GREEN, RED, WITHOUT_DISPLAY, area, box
from PIL import Image
from studio_harness import StudioTest


def export_flag(folder, color, half_width):
    """Writes flag.gltf, flag.bin and cloth.png: an upright sheet 1 m high, whose clip raises its top edge."""
    model = gltf.skinned()
    document = model.document
    texture = model.add("textures", source=model.add("images", uri="cloth.png"))
    cloth = model.material((1, 1, 1, 1), texture=texture, doubleSided=True)
    primitive = document["meshes"][0]["primitives"][0]
    primitive["material"] = cloth
    primitive["attributes"]["POSITION"] = model.accessor(
        [(-half_width, 0, 0), (half_width, 0, 0), (half_width, 1, 0), (-half_width, 1, 0)])
    data = b""
    for view in document["bufferViews"]:
        part = base64.b64decode(document["buffers"][view["buffer"]]["uri"].split(",")[1])
        view.update(buffer=0, byteOffset=len(data))
        data += part + bytes(-len(part) % 4)
    document["buffers"] = [{"uri": "flag.bin", "byteLength": len(data)}]
    folder.mkdir(exist_ok=True)
    (folder / "flag.bin").write_bytes(data)
    Image.new("RGB", (4, 4), color).save(folder / "cloth.png")
    return model.save(folder / "flag.gltf")


def wait_view(studio, accept):
    return wait_for(lambda: studio.picture("view"), accept)


def wait_unsaved(studio, is_unsaved=True):
    wait_for(studio.window.title, lambda title: title.startswith("*") == is_unsaved)


class WorkflowTest(StudioTest):
    def play(self, scene, item):
        """The item's place, the corners of its box, and a picture."""
        picture = self.folder / "game.png"
        done = subprocess.run([os.environ["PLAIN_GAME"], scene, item, picture], cwd=self.project,
                              env=WITHOUT_DISPLAY, capture_output=True, text=True, timeout=240)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        with Image.open(picture) as image:
            return *([*map(float, line.split())] for line in done.stdout.splitlines()), image.convert("RGB")

    def test_from_a_dropped_model_to_a_game(self):
        studio = self.start()
        studio.drop(export_flag(self.folder / "outside", RED, 0.5))
        for name in "flag.gltf", "flag.bin", "cloth.png":
            studio.wait(f"copies: models/{name}")
        studio.click("Copy")
        studio.wait("shown: flag.dioprefab")
        wait_view(studio, lambda view: area(view, RED))

        studio.click("Bounds")
        studio.wait("bounds x: 1 m")
        studio.fill("field: scale", 2)
        studio.click("Save and Reimport")
        studio.wait("bounds x: 2 m")

        studio.choose("New Scene", "Create")
        studio.wait("tab: scene.dioscene")
        studio.drag("asset: models/flag.gltf", "view")
        studio.wait("selected: flag")
        for across, metres in (0.15, 3), (0.5, 1), (0.85, -2):
            studio.fill(studio.wait("field: position").at(across), metres)
        studio.press("f")
        studio.hover("view")
        typed = studio.wait("handle: centre")
        x, y = studio.pixel("handle: y")
        studio.drag((x, y), (x, y - 60))
        wait_for(lambda: studio.wait("handle: centre"), lambda place: place.y < typed.y - 40)
        studio.hover("view")
        dragged = studio.wait("handle: centre")

        studio.press("ctrl+z")
        studio.wait_status("Undone: Move flag")
        wait_for(lambda: studio.find("handle: centre"), lambda place: place == typed)
        studio.press("ctrl+shift+z")
        studio.wait_status("Redone: Move flag")
        wait_for(lambda: studio.find("handle: centre"), lambda place: place == dragged)

        studio.choose("asset: models/flag.gltf", "Make a Swarm")
        studio.wait("tab: flag_swarm.diofx")
        studio.click("Pause")
        studio.wait("Play")

        def scrub(share):
            spot = studio.wait("track").at(share)
            studio.click(spot)
            studio.hover(spot)

        def flags(view):
            return box(view, RED), area(view, RED)

        scrub(0.25)
        early = flags(wait_view(studio, lambda view: area(view, RED) > 500))
        scrub(0.7)
        wait_view(studio, lambda view: area(view, RED) > 500 and flags(view) != early)
        scrub(0.25)
        wait_view(studio, lambda view: flags(view) == early)

        studio.click("tab: scene.dioscene")
        wait_unsaved(studio)
        studio.press("ctrl+s")
        wait_unsaved(studio, False)
        scene = self.project / "scenes/scene.dioscene"
        saved = scene.read_text()

        export_flag(self.project / "models", GREEN, 1.5)
        wait_view(studio, lambda view: area(view, GREEN) and not area(view, RED))
        studio.click("asset: models/flag.gltf")
        studio.wait("bounds x: 6 m")
        self.assertEqual(studio.quit(), 0)
        self.assertEqual(scene.read_text(), saved)

        # The drag went up from the typed place. The new mesh is 3 m by 1 m, and the scale is still 2.
        (x, y, z), least, most, picture = self.play("scenes/scene.dioscene", "flag")
        self.assert_close([x, z], [3, -2], 1e-4)
        self.assertGreater(y, 1.1)
        self.assert_close([x, y, z], json.loads(saved)["items"][0]["position"], 1e-4)
        self.assert_close(least + most, [x - 3, y, z, x + 3, y + 2, z], 1e-4)
        self.assertGreater(area(picture, GREEN), 100)
        self.assertEqual(area(picture, RED), 0)

    def open_scene(self):
        scene = self.project / "scenes/yard.dioscene"
        scene.parent.mkdir()
        scene.write_text(json.dumps({"version": 1, "items": [{"name": "Old"}]}))
        studio = self.start("--open", scene)
        studio.click("item: Old")
        return studio, scene

    def test_what_is_still_being_typed_is_saved_undone_and_asked_about(self):
        studio, scene = self.open_scene()

        def start_typing(name):
            studio.click("field: name")
            studio.type(name)

        # With a menu open, these keys are not for the selection.
        studio.click("Add...")
        studio.wait("Point Light")
        studio.press("Delete", "Escape")
        studio.wait_gone("Point Light")

        start_typing("Saved")
        studio.press("ctrl+s")
        wait_for(scene.read_text, lambda text: "Saved" in text)
        studio.click(studio.wait("field: position").at(0.15))
        studio.type("12")
        studio.press("ctrl+z")
        studio.wait_status("Undone")
        wait_unsaved(studio, False)

        start_typing("Closed")
        studio.window.close()
        studio.click("Cancel")
        studio.wait("item: Closed")

        # A save that fails keeps the studio open, with the edits. The question comes over any other dialog.
        scene.unlink()
        scene.parent.rmdir()
        scene.parent.write_text("in the way")
        studio.choose("View", "Controls")
        studio.wait("Close")
        studio.window.close()
        studio.click("Save")
        wait_for(lambda: "".join(studio.names("status: ")),
                 lambda said: "yard" in said and "Saved" not in said)
        studio.click("Close")
        wait_unsaved(studio)
        scene.parent.unlink()
        studio.window.close()
        studio.click("Save")
        self.assertEqual(wait_for(studio.process.poll, lambda status: status is not None), 0)
        self.assertIn("Closed", scene.read_text())

    def test_saving_a_setting_keeps_one_that_changed_on_disk(self):
        source = export_flag(self.project, RED, 0.5)
        meta = self.project / "flag.gltf.meta"
        studio = self.start("--open", source)
        studio.wait("shown: flag.dioprefab")
        studio.wait("up to date")
        studio.fill("field: scale", 2)
        wait_unsaved(studio)
        theirs = json.loads(meta.read_text())
        theirs.setdefault("settings", {})["trim_clips"] = True
        draft = self.folder / "draft"
        draft.write_text(json.dumps(theirs))
        draft.replace(meta)
        studio.press("ctrl+s")
        wait_unsaved(studio, False)
        settings = json.loads(meta.read_text())["settings"]
        self.assertEqual((settings["scale"], settings["trim_clips"]), (2, True))
