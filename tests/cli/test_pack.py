"""`diorama pack`, and the other commands on what is in a pack. Python's zipfile is the other party."""

import json
import os
import shutil
import struct
import subprocess
import warnings
import zipfile
from pathlib import Path
from unittest import mock

from PIL import Image

import gltf
from harness import DIORAMA, GREEN, RED, CommandTest, area, parse_json
from tiled import save_map, tile_layer

CARD_ID = "6f1c2f0e-8a43-4c1b-9d57-0b7a3e5c9d21"
FRAMES = {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}
TILESET = ("<tileset name='t' tilewidth='2' tileheight='2' tilecount='1' columns='1'>"
           "<image source='{}' width='2' height='2'/></tileset>")


def tmx(inner):
    return f"<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='2'>{inner}</map>"


def with_property(name, value, kind="file"):
    return f"<properties><property name='{name}' type='{kind}' value='{value}'/></properties>"


def door(to):
    return tmx("<objectgroup><object id='1' type='Trigger' width='2' height='2'>"
               f"{with_property('to', to, 'string')}</object></objectgroup>")


def card(image=None, to=None):
    model = gltf.slider((1, 1, 1, 1) if image else gltf.RED)
    if image:
        texture = model.add("textures", source=model.add("images", uri=image))
        model.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {"index": texture}
    if to:
        model.node(name="Trigger.001", extras={"to": to})
    return model.document


class PackTest(CommandTest):
    def put(self, name, content):
        """A colour makes an image, and a dictionary JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, tuple):
            Image.new("RGB", (2, 2), content).save(path)
        else:
            path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    def pack(self, *arguments, output="game.diopack"):
        """The names in it, without the index."""
        self.said = self.diorama("pack", *arguments, "-o", output).stderr
        with zipfile.ZipFile(self.folder / output) as pack:
            self.assertIsNone(pack.testzip())
            self.index = json.loads(pack.read(".diorama/index.json"))
            return set(pack.namelist()) - {".diorama/index.json"}

    def refuses(self, *arguments, saying):
        self.fails(1, "pack", *arguments, "-o", "game.diopack", saying=saying)
        self.assertEqual(list(self.folder.glob("*.diopack")) + list(self.folder.glob(".diorama-*")), [])

    def notes(self, path):
        return [note["code"] for note in parse_json(self.diorama("inspect", path, "--json").stdout)["notes"]]

    def picture(self, path):
        self.diorama("render", path, "-o", "out.png", "--size", "48x48")
        return Image.open(self.folder / "out.png").convert("RGB")


class Contents(PackTest):
    def test_one_file_brings_all_that_it_leads_to_and_nothing_else(self):
        wanted = {
            "hall.dioscene": {"version": 1, "items": [
                {"file": "fx/sparks.diofx"},
                {"file": "models/card.gltf", "material": "wave.glsl", "uniforms": {"noise": "noise.png"}},
                {"name": "Trigger", "properties": {"to": "maps/field.tmx"}}]},
            "fx/sparks.diofx": {"version": 1, "emitters": [{"image": "dot.png", "material": "glow.glsl"}]},
            "fx/dot.png": RED, "fx/glow.glsl": "// glow", "wave.glsl": "// wave", "noise.png": RED,
            "textures/face.png": GREEN,
            "maps/field.tmx": tmx(with_property("hero", "../hero.json")
                                  + "<tileset firstgid='1' source='t.tsx'/>"
                                  + "<objectgroup><object id='1' template='chest.tx'/></objectgroup>"),
            "maps/t.tsx": TILESET.format("t.png"), "maps/t.png": RED,
            "maps/chest.tx": f"<template><object>{with_property('loot', 'loot.csv')}</object></template>",
            "maps/loot.csv": "gold,3",
            "maps/cave.tmx": door("maps/deep.tmx"), "maps/deep.tmx": door("cave.tmx"),
            "hero.json": {"frames": FRAMES, "meta": {"image": "hero.png", "normalMap": "hero_n.png"}},
            "hero.png": RED, "hero_n.png": GREEN,
        }
        for name, content in wanted.items():
            self.put("art/" + name, content)
        self.put("art/models/card.gltf", card("../textures/face.png", to="../maps/cave.tmx"))
        self.put("art/unused.png", RED)
        before = set(self.folder.glob("art/**/*"))
        names = self.pack("art/hall.dioscene")
        products = {name for name in names if name.startswith("models/")}
        self.assertEqual(names - products, set(wanted))
        self.assertEqual({Path(name).suffix for name in products} - {".diomat"},
                         {".dioprefab", ".diomesh", ".dioclip"})
        self.assertEqual(self.index["sources"], {"models/card.gltf": "models/card.dioprefab"})
        self.assertEqual(set(self.folder.glob("art/**/*")), before)

    def test_a_map_takes_its_tiled_project_with_the_defaults_of_its_classes(self):
        members = [{"name": "song", "type": "file", "value": "maps/song.ogg"}]
        self.put("art/game.tiled-project",
                 {"propertyTypes": [{"type": "class", "name": "Inn", "members": members}]})
        self.put("art/maps/song.ogg", "la")
        self.put("art/maps/inn.tmx", tmx("<objectgroup><object id='1' type='Inn'/></objectgroup>"))
        self.assertEqual(self.pack("art/maps/inn.tmx", "--project", "art"),
                         {"game.tiled-project", "maps/inn.tmx", "maps/song.ogg"})
        self.pack("art/maps/inn.tmx", "--outside", output="above.diopack")
        shutil.rmtree(self.folder / "art")
        for path in ("game.diopack/maps/inn.tmx", "above.diopack/inn.tmx"):
            self.assertIn("song.ogg", self.diorama("inspect", path, "--json").stdout)

    def test_a_folder_gives_its_assets_and_data_but_not_what_was_cooked_into_them(self):
        self.put("art/diorama.json", {"version": 1})
        self.put("art/box.obj", "mtllib box.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.put("art/box.mtl", "newmtl m\nKd 1 0 0\n")
        model = card()
        (self.folder / "art/box.bin").write_bytes(bytes(48))
        model["buffers"][0]["uri"] = "box.bin"
        self.put("art/box.gltf", model)
        for name in ("story.txt", "table.bin", "box.blend", ".git/config.txt", "build/CMakeCache.txt"):
            self.put("art/" + name, "words")
        self.put("art/stats.json", {"health": 3})
        names = self.pack("art")
        self.assertEqual({name for name in names if ".dio" not in name},
                         {"story.txt", "table.bin", "stats.json"})
        self.assertEqual(self.index["sources"], {"box.gltf": "box.dioprefab", "box.obj": "box_obj.dioprefab"})
        left_out = [line.split(": ")[2] for line in self.said.splitlines() if "[left-out]" in line]
        self.assertEqual(left_out, ["box.blend"])

    def test_a_block_model_that_does_not_load_alone_may_be_a_parent(self):
        self.put("art/red.png", RED)
        self.put("art/base.json", {"parent": "builtin/generated", "textures": {"a": "red"}})
        self.refuses("art", saying=["base.json"])
        self.put("art/stone.json", {"parent": "base", "elements": [
            {"from": [0, 0, 0], "to": [1, 1, 1], "faces": {"up": {"texture": "#a"}}}]})
        self.put("art/base.json", {"parent": "block/block", "textures": {"a": "red"}})
        self.fails(1, "inspect", "art/base.json")
        self.assertIn("red.png", self.pack("art"))
        self.assertEqual(list(self.index["sources"]), ["stone.json"])

    def test_products_are_those_of_an_import_and_never_stale(self):
        self.put("art/face.png", GREEN)
        self.put("art/card.gltf", card("face.png"))
        self.diorama("import", "art", "--scale", "3")
        names = self.pack("art")
        with zipfile.ZipFile(self.folder / "game.diopack") as pack:
            for name in names:
                self.assertEqual(pack.read(name), (self.folder / "art" / name).read_bytes(), name)
        self.put("art/card.gltf", card())
        self.assertNotIn("face.png", self.pack("art/card.dioprefab"))
        self.assertGreater(area(self.picture("game.diopack/card.dioprefab"), RED), 50)

    def test_products_without_a_source_beside_them_go_in_as_they_are(self):
        self.put("art/face.png", GREEN)
        self.put("art/card.gltf", card("face.png"))
        self.diorama("import", "art/card.gltf", "art/cooked")
        names = self.pack("art/cooked/card.dioprefab", "--project", "art")
        products = {f"cooked/{path.name}" for path in self.folder.glob("art/cooked/c*")}
        self.assertEqual(names, {"face.png"} | products)
        self.assertEqual(self.notes("game.diopack/cooked/card.dioprefab"), [])

    def test_a_prefab_in_an_output_folder_is_refused_while_it_is_out_of_date(self):
        self.put("art/card.gltf", card())
        self.diorama("import", "art", "cooked")
        for name, content in (("art/card.gltf", card(to="cave")),
                              ("art/card.gltf.meta", {"version": 1, "settings": {"scale": 2}})):
            self.put(name, content)
            self.refuses("cooked", saying=["card.dioprefab: it is out of date", "art/card.gltf"])
            self.diorama("import", "art", "cooked")
        (self.folder / "art/card.gltf").touch()
        self.assertIn("card.dioprefab", self.pack("cooked"))
        (self.folder / "art/card.gltf").unlink()
        self.assertIn("card.dioprefab", self.pack("cooked"))

    def test_r7_scenes_may_lead_to_each_other_but_not_contain_each_other(self):
        def scene(name, *files, to=""):
            trigger = {"name": "Trigger", "properties": {"to": to}}
            self.put(name, {"version": 1, "items": [trigger] + [{"file": file} for file in files]})

        scene("top.dioscene", "a.dioscene", "in/b.dioscene")
        scene("a.dioscene", "in/b.dioscene", "in/b.dioscene")
        scene("in/b.dioscene", "../a.dioscene")
        self.refuses("top.dioscene", saying=["in/b.dioscene -> a.dioscene -> in/b.dioscene"])
        scene("in/b.dioscene", to="../a.dioscene")
        self.assertEqual(len(self.pack("top.dioscene")), 3)

    def test_load_options_that_a_cooked_source_cannot_follow_are_told(self):
        self.put("card.gltf", card())
        self.pack("card.gltf")
        said = self.diorama("inspect", "game.diopack/card.gltf", "--set", "mtl=a", "--set", "texture=b")
        self.assertEqual(said.stdout.count("option-ignored"), 2)
        self.fails(1, "inspect", "game.diopack/card.gltf", "--set", "scene=1", saying=["default scene"])

    def test_a_file_that_has_moved_is_found_by_its_id(self):
        self.put("art/new/card.gltf", card())
        self.put("art/new/card.gltf.meta", {"version": 1, "id": CARD_ID})
        self.put("art/hall.dioscene",
                 {"version": 1, "items": [{"file": {"id": CARD_ID, "path": "old.gltf"}}]})
        self.pack("art/hall.dioscene")
        self.assertEqual(self.index["ids"]["new/card.gltf"], CARD_ID)
        shutil.rmtree(self.folder / "art")
        self.assertGreater(area(self.picture("game.diopack/hall.dioscene"), RED), 50)

    def test_the_same_files_give_the_same_bytes_anywhere_and_in_any_order(self):
        for root in ("one", "elsewhere/two"):
            self.put(f"{root}/face.png", GREEN)
            self.put(f"{root}/card.gltf", card("face.png"))
            self.put(f"{root}/story.txt", "once " * 99)
        os.utime(self.folder / "one/story.txt", (1e9, 1e9))
        self.pack("one/card.gltf", "one/story.txt", output="a.diopack")
        self.pack("elsewhere/two/story.txt", "elsewhere/two/card.gltf", output="b.diopack")
        self.assertEqual((self.folder / "a.diopack").read_bytes(), (self.folder / "b.diopack").read_bytes())

    def test_meshes_are_stored_and_aligned_and_only_what_gains_is_compressed(self):
        self.put("art/card.gltf", card())
        self.put("art/story.txt", "once " * 99)
        (self.folder / "art/noise.bin").write_bytes(bytes(range(256)))
        self.pack("art")
        data = (self.folder / "game.diopack").read_bytes()
        with zipfile.ZipFile(self.folder / "game.diopack") as pack:
            self.assertEqual(pack.getinfo("story.txt").compress_type, zipfile.ZIP_DEFLATED)
            for entry in map(pack.getinfo, ("card.diomesh", "noise.bin")):
                self.assertEqual(entry.compress_type, zipfile.ZIP_STORED)
                lengths = struct.unpack_from("<HH", data, entry.header_offset + 26)
                self.assertEqual((entry.header_offset + 30 + sum(lengths)) % 64, 0)


class Refusals(PackTest):
    def test_a_missing_reference_names_both_files(self):
        for name, content, missing in [
            ("card.gltf", card("gone.png"), "gone.png"),
            ("gate.gltf", card(to="gone.glb"), "gone.glb"),
            ("box.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "gone.mtl"),
            ("a.tmx", tmx("<tileset firstgid='1' source='gone.tsx'/>"), "gone.tsx"),
            ("b.tmx", tmx(with_property("song", "gone.ogg")), "gone.ogg"),
            ("c.tmx", door("gone.tmx"), "gone.tmx"),
            ("hero.json", {"frames": FRAMES, "meta": {"image": "gone.png"}}, "gone.png"),
            ("a.dioscene", {"version": 1, "items": [{"file": "gone.glb"}]}, "gone.glb"),
            ("a.diofx", {"version": 1, "emitters": [{"model": "gone.glb"}]}, "gone.glb"),
        ]:
            with self.subTest(name):
                self.refuses(self.put(name, content), saying=[f"error: {name}: ", missing])

    def test_a_trigger_may_lead_to_a_name(self):
        self.assertEqual(self.pack(self.put("a.tmx", door("cave"))), {"a.tmx"})
        self.assertIn("[asset-by-name]", self.said)

    def test_a_failure_leaves_the_old_pack(self):
        self.put("game.diopack", "the old one")
        self.fails(1, "pack", self.put("a.tmx", door("gone.tmx")), "-o", "game.diopack")
        self.assertEqual((self.folder / "game.diopack").read_text(), "the old one")
        self.fails(1, "pack", "a.tmx", "-o", "a.tmx", saying=["must end in .diopack"])
        self.fails(2, "pack", "a.tmx", saying=["-o OUT.diopack"])

    def test_files_from_outside_the_project_need_the_flag(self):
        self.put("shared/face.png", GREEN)
        self.put("shared/t.tsx", TILESET.format("../art/t.png"))
        self.put("art/t.png", RED)
        self.put("art/card.gltf", card("../shared/face.png"))
        self.put("art/a.tmx", tmx("<tileset firstgid='1' source='../shared/t.tsx'/>"))
        (self.folder / "art/link.png").symlink_to("../shared/face.png")
        self.refuses("art/card.gltf", saying=["card.gltf", "shared/face.png", "--outside"])
        self.refuses("art/a.tmx", saying=["a.tmx", "shared/t.tsx", "--outside"])
        self.refuses("art/link.png", saying=["shared/face.png", "--outside"])
        self.assertIn(".up/shared/face.png", self.pack("art", "--outside"))
        shutil.rmtree(self.folder / "art")
        shutil.rmtree(self.folder / "shared")
        self.assertEqual(self.notes("game.diopack/card.gltf") + self.notes("game.diopack/a.tmx"), [])

    def test_an_absolute_path_that_would_lead_nowhere_is_refused(self):
        tileset = self.put("art/a/b/c/d/t.tsx", TILESET.format("t.png"))
        self.put("art/a/b/c/d/t.png", RED)
        self.put("art/a.tmx", tmx(f"<tileset firstgid='1' source='{tileset}'/>"))
        self.refuses("art/a.tmx", saying=["a.tmx", "absolute path"])


class Reading(PackTest):
    def zip(self, *entries, method=zipfile.ZIP_DEFLATED):
        path = self.folder / "a.diopack"
        with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(path, "w", method) as pack:
            for name, content in entries:
                pack.writestr(name, json.dumps(content))
            pack.comment = b"made by another program"

    def test_the_commands_show_the_same_from_a_pack(self):
        self.put("art/face.png", GREEN)
        self.put("art/card.gltf", card("face.png"))
        save_map(self.folder / "art/field.json", tile_layer([[1, 2], [3, 1]]))
        self.pack("art")
        for name in ("card.gltf", "field.json"):
            packed = self.picture(f"game.diopack/{name}")
            self.assertGreater(area(packed, GREEN), 30)
            self.assertEqual(packed.tobytes(), self.picture(f"art/{name}").tobytes())
        self.fails(1, "inspect", "game.diopack/gone.glb",
                   saying=["game.diopack/gone.glb: the pack has no such file"])

    def test_any_zip_serves_with_or_without_zip64(self):
        for limit in (zipfile.ZIP64_LIMIT, 9):
            with mock.patch.object(zipfile, "ZIP64_LIMIT", limit):
                self.zip(("m/", ""), ("m/first.txt", "x" * 20), ("m/card.gltf", card()))
            self.assertEqual(self.notes("a.diopack/m/card.gltf"), [])
        self.assertIn(b"PK\x06\x06", (self.folder / "a.diopack").read_bytes())

    def test_a_path_cannot_leave_the_pack(self):
        outside = self.put("face.png", GREEN)
        for path in ("../face.png", "x/../../face.png", str(outside)):
            self.zip(("card.gltf", card(path)))
            self.assertEqual(self.notes("a.diopack/card.gltf"), ["image-missing"])

    def test_a_zip_that_lies_or_cannot_be_read_is_an_error(self):
        model, index = ("card.gltf", card()), ".diorama/index.json"
        for entry, words in [
            (("../evil.txt", ""), "not a plain path"), (("/evil.txt", ""), "not a plain path"),
            (model, "twice"), ((index, {"version": 2}), "version"),
            ((index, {"version": 1, "sources": {"a.glb": "gone.dioprefab"}}), "gone.dioprefab"),
        ]:
            self.zip(model, entry)
            self.fails(1, "inspect", "a.diopack/card.gltf", saying=["a.diopack", words])
        self.zip(model, method=zipfile.ZIP_BZIP2)
        self.fails(1, "inspect", "a.diopack/card.gltf", saying=["other than Deflate"])


class Building(PackTest):
    def test_cmake_packs_again_only_when_something_has_changed(self):
        self.put("my art/face.png", GREEN)
        self.put("my art/models/card.gltf", card("../face.png"))
        self.put("my art/icons/a.png", GREEN)
        functions = Path(__file__).parents[2] / "cmake/DioramaAssets.cmake"
        self.put("CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.25)
            project(Game NONE)
            include("{functions}")
            diorama_pack(assets PATHS "my art/models/card.gltf" "my art/icons" PROJECT "my art"
                         OUTPUT data/game.diopack ALL)""")

        def cmake(*arguments):
            return subprocess.run(["cmake", *arguments], cwd=self.folder, check=True, stdout=subprocess.PIPE,
                                  text=True).stdout

        def packs():
            return "Packing game.diopack" in cmake("--build", "build")

        cmake("-G", "Ninja", "-B", "build", f"-DDIORAMA_COMMAND={DIORAMA}")
        self.assertEqual([packs(), packs()], [True, False])
        self.put("my art/unused.png", RED)
        self.assertFalse(packs())
        for name, content in [("face.png", RED), ("icons/b.png", RED),
                              ("models/card.gltf.meta", {"version": 1, "settings": {"scale": 2}})]:
            self.put("my art/" + name, content)
            self.assertEqual([packs(), packs()], [True, False])
