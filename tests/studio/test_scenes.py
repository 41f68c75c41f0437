"""The scene editor. Most tests look through an orthographic camera, where a pixel has a known size."""

import json
import math

from PIL import Image

from desktop import wait_for
from gltf import BLUE, GREEN, RED, Gltf, skinned
from harness import GREEN as GREEN_PIXEL
from harness import RED as RED_PIXEL
from harness import area
from studio_harness import StudioTest

METRES_HIGH = 8
EYE = {"name": "Eye", "kind": "camera", "position": [0, 0, 10],
       "camera": {"projection": "orthographic", "height": METRES_HIGH}}


def tile(color=RED, second="Lid"):
    """Face is 1 m wide around the origin, and the second square is 2 m above it."""
    model = Gltf()
    model.square_node(color, name="Face")
    if second:
        model.square_node(BLUE, name=second, translation=[0, 2, 0])
    return model


class SceneEditorTest(StudioTest):
    def open(self, *items, looks=True):
        tile().save(self.project / "tile.gltf")
        self.diorama("import", self.project)
        self.path = self.project / "yard.dioscene"
        self.write(*items, EYE)
        self.studio = self.start("--open", self.path)
        if looks:
            self.studio.choose("item: Eye", "Look Through")
            self.studio.wait("hint: Looking*")
        return self.studio

    def write(self, *items):
        self.path.write_text(json.dumps({"version": 1, "items": items}))

    def at(self, x, y):
        view = self.studio.wait("view")
        return view.at(0.5 + x / METRES_HIGH * view.height / view.width, 0.5 - y / METRES_HIGH)

    def wait_unsaved(self, is_unsaved=True):
        wait_for(lambda: self.studio.window.title().startswith("*") == is_unsaved)

    def saved(self):
        """Each item by its name, with that of its parent."""
        self.wait_unsaved()
        self.studio.press("ctrl+s")
        self.wait_unsaved(False)

        def walk(items, parent):
            for item in items:
                yield item["name"], item | {"parent": parent}
                yield from walk(item.get("children", []), item["name"])

        return dict(walk(json.loads(self.path.read_text())["items"], None))

    def drag_by(self, handle, x, y):
        (x0, y0), (x1, y1), start = self.at(0, 0), self.at(x, y), self.studio.pixel(handle)
        self.studio.drag(start, (start[0] + x1 - x0, start[1] + y1 - y0), steps=1)

    def circle(self, ring, degrees):
        """Anticlockwise about the middle of the view."""
        (cx, cy), (x, y) = self.at(0, 0), self.studio.pixel(ring)
        angle = math.radians(degrees)
        end = complex(x - cx, cy - y) * complex(math.cos(angle), math.sin(angle))
        self.studio.drag((x, y), (round(cx + end.real), round(cy - end.imag)), steps=1)

    def with_control(self, gesture, *arguments):
        self.desktop.xdotool("keydown", "ctrl")
        gesture(*arguments)
        self.desktop.xdotool("keyup", "ctrl")

    def test_the_gizmo_under_a_turned_scaled_and_mirrored_parent(self):
        # The parent's X is the world's Y times 2, and its Y is the world's X times 2.
        child = {"name": "Tile", "file": "tile.dioprefab", "position": [0, -1.5, 0]}
        studio = self.open({"name": "Rig", "rotation": [0, 0, math.pi / 2], "scale": [2, -2, 2],
                            "position": [3, 0, 0], "children": [child]})
        studio.click(self.at(-0.5, -0.5))
        studio.wait("selected: Tile")
        studio.press("e")
        studio.wait_gone("handle: xy")
        self.with_control(self.circle, "handle: z", 42)
        self.assert_close(self.saved()["Tile"]["rotation"], [0, 0, -math.pi / 4], 1e-5)
        studio.press("ctrl+z", "w")
        studio.wait_status("Undone: Rotate Tile")
        studio.wait("handle: xy")
        self.drag_by("handle: x", 1, 0.7)
        self.assert_close(self.saved()["Tile"]["position"], [0, -1, 0], 0.02)
        self.with_control(self.drag_by, "handle: xy", -1.9, 1.1)
        self.assert_close(self.saved()["Tile"]["position"], [0.5, -2, 0], 1e-5)

        studio.click("World")
        studio.wait("Local")
        self.drag_by("handle: x", 0.5, -1)
        self.assert_close(self.saved()["Tile"]["position"], [0, -2, 0], 0.02)
        studio.press("r")
        studio.wait_gone("Local")
        (x, y), (cx, _) = studio.pixel("handle: y"), studio.pixel("handle: centre")
        self.with_control(studio.drag, (x, y), (2 * x - cx, y))
        self.assert_close(self.saved()["Tile"]["scale"], [1, 2, 1], 1e-5)
        self.drag_by("handle: centre", 0.5, 0)
        x, y, z = self.saved()["Tile"]["scale"]
        self.assertGreater(x, 1.1)
        self.assert_close([y, z], [2 * x, x], 1e-5)

        before = studio.wait("handle: centre")
        studio.press("w")
        self.desktop.xdotool("mousemove", *before.at(), "mousedown", 1, "mousemove", *self.at(2, 2))
        studio.wait("gesture: *")
        self.wait_unsaved()
        studio.press("Escape")
        self.desktop.xdotool("mousemove", *self.at(2, 3), "mouseup", 1)
        self.wait_unsaved(False)
        self.assertEqual(studio.wait("handle: centre"), before)

    def test_placing_arranging_and_undoing(self):
        studio = self.open({"name": "Wall", "file": "tile.dioprefab", "position": [0, 0, -3],
                            "scale": [2, 2, 2], "rotation": [0, 0, math.pi]})
        original = self.path.read_text()
        studio.drag("asset: tile.gltf", self.at(0.5, -0.5))
        studio.wait("selected: tile")
        placed = self.saved()["tile"]
        self.assertEqual(placed["file"]["path"], "tile.dioprefab")
        self.assert_close(placed["position"], [0.5, -0.5, -3], 0.03)

        studio.drag("item: tile", "item: Wall")
        studio.wait("fold: Wall")
        studio.press("ctrl+d")
        studio.wait("selected: tile 2")
        studio.fill("field: name", "Twin")
        studio.fill(studio.wait("field: rotation").at(0.15), 90)
        studio.choose("Add...", "Point Light")
        studio.fill("field: range", 7)
        items = self.saved()
        self.assertEqual([(name, item["parent"]) for name, item in items.items()],
                         [("Wall", None), ("tile", "Wall"), ("Twin", "Wall"), ("Eye", None),
                          ("Point Light", None)])
        self.assert_close(items["tile"]["position"], [-0.25, 0.25, 0], 0.02)
        self.assert_close(items["tile"]["scale"], [0.5] * 3, 1e-5)
        self.assertAlmostEqual(items["Twin"]["rotation"][0], math.pi / 2, 5)
        self.assertEqual(items["Point Light"]["light"], {"range": 7})

        studio.click("item: Wall")
        studio.press("Delete")
        studio.wait_gone("item: Twin")
        studio.click("icon: Point Light")
        studio.wait("selected: Point Light")
        studio.press(*["ctrl+z"] * 12)
        studio.wait_status("Undone: Place tile")
        self.assertEqual(list(self.saved()), [item["name"] for item in json.loads(original)["items"]])

        studio.press("f")
        studio.wait_gone("hint: Looking*")
        studio.drag("asset: tile.gltf", studio.wait("view").at(0.5, 0.9))
        self.assertEqual(self.saved()["tile"]["position"][1], 0)

    def test_overrides_follow_a_reimport_and_problems_are_mended(self):
        studio = self.open({"name": "Tile", "file": "tile.dioprefab"},
                           {"name": "Lost", "file": "gone.dioprefab", "position": [-3, 0, 0]},
                           {"name": "Stray", "file": "gone.dioprefab", "position": [3, 0, 0]})
        studio.choose("pick: relink gone.dioprefab", "choice: tile.gltf")
        studio.wait_gone("Problems")
        self.with_control(studio.click, self.at(0.3, 1.7))
        studio.wait("selected: Lid")
        studio.choose("field: visible", "field: unlit", "clear: unlit")
        studio.wait_gone("clear: unlit")
        items = self.saved()
        self.assertEqual(items["Stray"]["file"]["path"], "tile.dioprefab")
        [override] = items["Tile"]["overrides"]
        self.assertEqual((override.pop("target")["path"], override), ("Lid", {"visible": False}))

        studio.click("part: Face")
        tile(GREEN, second=None).save(self.project / "tile.gltf")
        studio.wait("orphan: Lid")
        picture = wait_for(lambda: studio.picture("view"), lambda picture: area(picture, GREEN_PIXEL) > 1000)
        self.assertEqual(area(picture, RED_PIXEL), 0)
        studio.wait("selected: Face")
        studio.click("Drop Them")
        studio.wait_gone("Problems")
        self.assertNotIn("overrides", self.saved()["Tile"])

    def test_scaling_a_joint_keeps_nothing_of_the_pose_that_its_clip_gives_it(self):
        skinned().save(self.project / "rig.gltf")
        studio = self.open({"name": "Rig", "file": "rig.dioprefab", "clip": "Stretch",
                            "time": 0.5, "speed": 0})
        studio.choose("parts: Rig", "part: Root/Tip", "Scale")
        studio.wait("the clip wins")
        self.assert_close(studio.pixel("handle: centre"), self.at(0, 0.5), 2)
        self.drag_by("handle: centre", 1, 0)
        [override] = self.saved()["Rig"]["overrides"]
        self.assertEqual(set(override), {"target", "scale"})

    def test_a_shader_and_its_image_are_relinked_and_a_typed_path_counts_from_the_project(self):
        (self.project / "paint.glsl").write_text(
            "uniform sampler2D coat;\n"
            "void surface(inout Surface s) { s.color = texture(coat, vec2(0.5)).rgb; }")
        for name, color in ("red", RED_PIXEL), ("green", GREEN_PIXEL):
            Image.new("RGB", (1, 1), color[:3]).save(self.project / f"{name}.png")
        looks = {"material": "gone.glsl", "uniforms": {"coat": "gone.png"}}
        studio = self.open({"name": "Whole", "file": "tile.dioprefab"} | looks,
                           {"name": "Part", "file": "tile.dioprefab",
                            "overrides": [{"target": "Lid"} | looks]}, looks=False)
        studio.choose("pick: relink gone.glsl", "choice: paint.glsl")
        studio.choose("pick: relink gone.png", "choice: red.png")
        studio.wait_gone("Problems")
        studio.choose("item: Whole", "Transform", "Look", "Shader")
        studio.fill("field: uniforms.coat", "green.png")
        items = self.saved()
        users = items["Whole"], *items["Part"]["overrides"]
        self.assertEqual([(user["material"], user["uniforms"]["coat"]["path"]) for user in users],
                         [("paint.glsl", "green.png"), ("paint.glsl", "red.png")])

    def test_an_emitter_is_overridden_in_one_item_and_a_scene_is_placed(self):
        effect = json.dumps({"version": 1, "emitters": [{"name": "smoke", "rate": 1}]})
        (self.project / "puff.diofx").write_text(effect)
        (self.project / "inner.dioscene").write_text('{"version": 1}')
        studio = self.open({"name": "Puff", "file": "puff.diofx"}, looks=False)
        studio.choose("parts: Puff", "part: smoke", "Look")
        studio.wait_gone("field: size")
        studio.click("add: bursts")
        studio.wait("field: bursts[0].time")
        studio.drag("asset: inner.dioscene", "item: Eye")
        studio.wait("selected: inner")
        studio.drag("asset: yard.dioscene", "below the items")
        studio.wait_status("itself")
        items = self.saved()
        self.assertEqual({name: item["parent"] for name, item in items.items()},
                         {"Puff": None, "Eye": None, "inner": "Eye"})
        self.assertEqual([len(override["emitter"]["bursts"]) for override in items["Puff"]["overrides"]], [1])
        self.assertEqual((self.project / "puff.diofx").read_text(), effect)

    def test_a_file_that_changes_on_disk_is_never_overwritten_in_silence(self):
        self.path = self.project / "yard.dioscene"
        self.path.write_text('{"version": 1, "items": [}')
        studio = self.studio = self.start("--open", self.path)
        studio.wait("unreadable")
        studio.wait_status("yard.dioscene")
        self.write({"name": "First"})
        studio.wait("item: First")
        self.path.unlink()
        self.wait_unsaved()
        self.write({"name": "Second"})
        studio.click("item: Second")
        studio.fill("field: name", "Mine")
        self.wait_unsaved()
        self.write({"name": "Theirs"})
        studio.press("ctrl+s")
        studio.wait_status("changed on disk; choose")
        self.assertIn("Theirs", self.path.read_text())
        studio.click("Load from Disk")
        studio.wait("item: Theirs")
        studio.press("ctrl+z")
        studio.wait("item: Mine")
        self.write({"name": "Later"})
        studio.click("Overwrite")
        self.wait_unsaved(False)
        self.assertIn("Mine", self.path.read_text())
