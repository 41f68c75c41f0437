"""Previews, import settings, the timeline and the overlays."""

import json
import wave

import gltf
from desktop import wait_for
from PIL import Image
from studio_harness import StudioTest
from tiled import save_map, tile_layer

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
OVERLAYS = {"Wireframe": (0, 203, 255), "Skeleton": (255, 230, 90), "Normals": (255, 90, 230)}


def pixels_like(studio, color):
    """Those that are strong and of nearly its hue, since a thin line is mixed with what is behind it."""
    hue = Image.new("RGB", (1, 1), color).convert("HSV").getpixel((0, 0))[0]
    colors = studio.picture("view").convert("RGB").convert("HSV").getcolors(1 << 24)
    return sum(count for count, (h, s, v) in colors
               if min((h - hue) % 256, (hue - h) % 256) < 8 and min(s, v) > 110)


def wait_color(studio, color, least=200):
    wait_for(lambda: pixels_like(studio, color), lambda count: count >= least)


def go_to_source(studio):
    studio.click("Go to Source")
    studio.wait("Reimport")
    studio.wait("counts: 4 2")


class Previews(StudioTest):
    def show(self, studio, name):
        studio.click(f"asset: {name}")
        studio.wait(f"shown: {name}")

    def test_a_source_from_its_settings_to_a_swarm(self):
        source, model = self.project / "flag.gltf", gltf.skinned()
        model.node(name="Socket")
        model.save(source)
        studio = self.start("--open", source)
        studio.wait("shown: flag.dioprefab")
        studio.wait("counts: 2 1")
        wait_color(studio, RED)

        # The clip raises the top edge by 1 m in 1 s.
        studio.click("Bounds")
        studio.wait("bounds y: 1 m")
        studio.drag("track", studio.wait("track").at(1.05))
        studio.wait("time: 1.00")
        studio.wait("bounds y: 2 m")
        studio.choose("Bounds", "Grid")
        for name, color in OVERLAYS.items():
            wait_for(lambda: pixels_like(studio, color) == 0)
            studio.click(name)
            wait_color(studio, color, least=4)
        studio.click("Bounds")

        studio.fill("field: scale", 3)
        studio.wait("Save and Reimport")
        studio.press("ctrl+z")
        studio.wait_status("Undone")
        studio.wait_gone("Save and Reimport")
        studio.press("ctrl+shift+z")
        studio.click("Save and Reimport")
        studio.wait("bounds y: 6 m")
        self.assertEqual(json.loads((self.project / "flag.gltf.meta").read_text())["settings"]["scale"], 3)

        source.write_text("{")
        studio.wait("import error: *")
        studio.wait("bounds y: 6 m")
        model = gltf.skinned()
        glossy = model.material(gltf.GREEN, unlit=False)
        model.document["materials"][glossy]["pbrMetallicRoughness"]["roughnessFactor"] = 0.25
        model.node(name="Badge", mesh=model.add("meshes", primitives=[model.square(glossy)]))
        model.save(source)
        studio.wait("counts: 4 2")
        studio.wait("time: 1.00")
        studio.wait("orphan: Socket")
        studio.wait("note: orphan")
        studio.wait_gone("import error: *")

        # Only the import that finds an orphan has a note of it.
        studio.click("Reimport")
        studio.wait_gone("note: orphan")

        studio.click("product: flag_Stretch.dioclip")
        studio.wait("read-only")
        studio.wait("clip: Stretch")
        studio.wait("counts: 4 2")
        studio.click("Pause")
        studio.wait("Play")
        self.assertIsNone(studio.find("Reimport"))
        go_to_source(studio)
        studio.click("product: flag_0_0.diomesh")
        studio.wait("counts: 2 1")
        go_to_source(studio)
        studio.click("product: flag_m1.diomat")
        studio.wait("Roughness: 0.25")
        wait_color(studio, GREEN)
        go_to_source(studio)
        studio.click("Make a Swarm")
        studio.wait("tab: flag_swarm.diofx")

    def test_every_other_type_is_shown_or_says_why_not(self):
        Image.new("RGB", (30, 20), BLUE).save(self.project / "blue.png")
        (self.project / "broken.png").write_bytes(b"\x89PNG\r\n\x1a\n")
        (self.project / "broken.glb").write_text("nothing")
        save_map(self.project / "map.tmj", tile_layer([[1, 1, 1], [1, 1, 1]]))
        sheet = Image.new("RGB", (16, 8), RED)
        sheet.paste(GREEN, (8, 0, 16, 8))
        sheet.save(self.project / "frames.png")
        frames = [{"filename": f"f{i}", "frame": {"x": 8 * i, "y": 0, "w": 8, "h": 8}, "duration": 500}
                  for i in range(2)]
        (self.project / "atlas.json").write_text(json.dumps({"frames": frames, "meta": {
            "image": "frames.png", "frameTags": [{"name": "blink", "from": 0, "to": 1}]}}))
        with wave.open(str(self.project / "hum.wav"), "w") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(2 * 8000 * 120))
        studio = self.start()

        self.show(studio, "blue.png")
        studio.wait("Size: 30 x 20 px")
        wait_color(studio, BLUE)

        self.show(studio, "atlas.json")
        wait_color(studio, RED)
        wait_color(studio, GREEN)
        studio.choose("clips: blink", "Pause")
        studio.click(studio.wait("track").at(0.75))
        wait_for(lambda: pixels_like(studio, RED) == 0 and pixels_like(studio, GREEN) > 200)

        self.show(studio, "map.tmj")
        studio.wait("Size: 3 x 2 tiles")
        wait_color(studio, RED)

        self.show(studio, "hum.wav")
        studio.choose("Play", "Stop")
        studio.wait("Play")

        studio.click("asset: broken.glb")
        studio.wait("import error: *")
        self.assertIn("not glTF", "".join(studio.names("fault: ")))
        studio.click("asset: broken.png")
        wait_for(lambda: "".join(studio.names("fault: ")), lambda fault: "broken.png" in fault)
        Image.new("RGB", (8, 8), GREEN).save(self.project / "broken.png")
        wait_color(studio, GREEN)
