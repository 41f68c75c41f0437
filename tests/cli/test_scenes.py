"""`inspect` and `render` on a .dioscene."""

import json
import shutil
from pathlib import Path

from PIL import Image

import gltf
from harness import GREEN, RED, CommandTest, area, box, parse_json


class Scenes(CommandTest):
    def setUp(self):
        super().setUp()
        model = gltf.Gltf()
        corners = model.accessor([(0, 0, 0), (1, 0, 0), (0, 1, 0)])
        mesh = model.add("meshes", primitives=[
            {"attributes": {"POSITION": corners}, "material": model.material((1, 1, 1, 1))}])
        model.document["scenes"][0]["nodes"].append(model.add("nodes", name="Sail", mesh=mesh))
        slide = {"input": model.accessor([0, 2]), "output": model.accessor([(0, 0, 0), (0, -2, 0)])}
        model.add("animations", name="Sink", samplers=[slide],
                  channels=[{"sampler": 0, "target": {"node": 0, "path": "translation"}}])
        self.save(model, "sail.gltf")
        self.write("sea.dioscene",
                   {"name": "Big", "file": "sail.gltf", "scale": [2, 2, 2], "tint": "#FF0000"},
                   {"name": "Small", "file": "sail.gltf", "position": [-2, 0, 0], "clip": "Sink",
                    "overrides": [{"target": "Sail", "tint": "#00FF00"},
                                  {"target": "Mast", "visibility_layer": 1}]},
                   {"name": "Eye", "kind": "camera", "position": [0, 0, 5],
                    "camera": {"projection": "orthographic", "height": 4}})

    def write(self, name, *items):
        (self.folder / name).write_text(json.dumps({"version": 1, "items": items}))

    def test_inspect_lists_and_measures(self):
        report = parse_json(self.diorama("inspect", "sea.dioscene", "--json").stdout)
        self.assertEqual([item["kind"] for item in report["items"]], ["model", "model", "camera"])
        self.assertEqual((report["triangles"], report["area"]), (2, 2.5))
        self.assertEqual((report["min"], report["max"]), ([-2, 0, 0], [2, 2, 0]))
        small = report["items"][1]
        self.assertIn({"target": "Mast", "name": "visibility_layer", "text": "1", "orphan": True},
                      small["settings"])
        self.assertEqual([(note["code"], note["item"]) for note in report["notes"]],
                         [("override-orphan", small["id"])])
        self.assertIn("Mast (gone): visibility_layer=1", self.diorama("inspect", "sea.dioscene").stdout)

    def test_render_plays_it_up_to_the_time(self):
        self.diorama("render", "sea.dioscene", "-o", "a.png", "--size", "200x200", "--camera", "Eye",
                     "--time", 1, "--set", "tone_mapping=off")
        picture = Image.open(self.folder / "a.png").convert("RGB")
        self.assert_close(box(picture, RED), (100, 0, 200, 100), 2)
        self.assert_close(box(picture, GREEN), (0, 100, 50, 150), 2)
        self.fails(2, "render", "sea.dioscene", "-o", "a.png", "--clip", "Sink", saying=["own clips"])

    def test_a_pack_has_all_that_it_places(self):
        self.write("bay.dioscene", {"file": "sea.dioscene"})
        self.diorama("pack", "bay.dioscene", "-o", "game.diopack")
        for name in ("sail.gltf", "sea.dioscene", "bay.dioscene"):
            (self.folder / name).unlink()
        self.diorama("render", "game.diopack/bay.dioscene", "-o", "a.png", "--size", "200x200",
                     "--camera", "Eye", "--set", "tone_mapping=off")
        picture = Image.open(self.folder / "a.png").convert("RGB")
        self.assertAlmostEqual(area(picture, GREEN), 50 * 50 / 2, delta=60)

    def test_r2_overrides_on_a_source_follow_its_ids_and_mean_the_same_from_a_pack(self):
        exports = Path(__file__).parent.parent / "import/project/exports"
        shutil.copy(exports / "yard_1.glb", self.folder / "yard.glb")
        self.diorama("import", "yard.glb", "--scale", 2)
        meta = json.loads((self.folder / "yard.glb.meta").read_text())
        ids = {thing.get("name"): thing["id"] for thing in meta["nodes"] + meta["products"]}
        targets = [{"id": ids["Door"], "path": "Door"}, {"id": ids["Roof"], "path": "Roof"},
                   {"id": ids["Well"], "path": "Barn"}]  # as if another node had taken its name
        self.write("farm.dioscene", {"file": {"id": meta["id"], "path": "yard.glb"},
                                     "clip": {"id": ids["Open"], "path": "Open"},
                                     "overrides": [{"target": each, "visibility_layer": 1}
                                                   for each in targets]})
        shutil.copy(exports / "yard_2.glb", self.folder / "yard.glb")
        self.diorama("pack", "farm.dioscene", "-o", "game.diopack")
        for path in ("farm.dioscene", "game.diopack/farm.dioscene"):
            report = parse_json(self.diorama("inspect", path, "--json").stdout)
            clip, *overrides = report["items"][0]["settings"]
            self.assertEqual(clip["text"], "Unlock")
            self.assertEqual([(each["target"], each["orphan"]) for each in overrides],
                             [("Barn/Gate", False), ("Barn/Roof", False), ("Barn", True)])

    def test_r7_a_cycle_is_shown(self):
        self.write("a.dioscene", {"file": "b.dioscene"})
        self.write("b.dioscene", {"file": "a.dioscene"})
        for command in (["inspect"], ["render", "-o", "a.png"]):
            self.fails(1, *command, "a.dioscene", saying=["a.dioscene -> b.dioscene -> a.dioscene"])
