"""The browser, and files that are dropped on the window."""

import base64
import json
import shutil
import struct

import gltf
from desktop import wait_for
from harness import BLUE, GREEN, RED, area, parse_json
from PIL import Image
from studio_harness import StudioTest

TRIANGLE = "usemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def paint(path, color):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (4, 4), color).save(path)
    return path


def card(image_uri):
    """An unlit square that shows an image."""
    model = gltf.Gltf()
    texture = model.add("textures", source=model.add("images", uri=image_uri))
    square = model.square(model.material((1, 1, 1, 1), texture=texture))
    model.node(mesh=model.add("meshes", primitives=[square]))
    return model.document


def take_first_buffer(document):
    return base64.b64decode(document["buffers"][0].pop("uri").split(",")[1])


def glb(document):
    data = take_first_buffer(document)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class BrowserTest(StudioTest):
    def wait_for_color(self, studio, path, color):
        wait_for(lambda: area(studio.picture(f"thumbnail: {path}"), color) > 100)

    def test_the_browser_follows_the_folder(self):
        write(self.project / "props/card.gltf", json.dumps(card("face.png")))
        paint(self.project / "props/face.png", RED)
        write(self.project / "broken.glb", "glTF")
        studio = self.start()
        studio.wait("products: props/card.gltf")
        self.assertEqual(studio.names("asset: "), ["props/card.gltf", "props/face.png", "broken.glb"])
        self.assertEqual(studio.names("failed: "), ["broken.glb"])
        self.wait_for_color(studio, "props/card.gltf", RED)

        studio.click("products: props/card.gltf")
        studio.wait("generated: props/card.dioprefab")
        studio.drag("asset: props/card.gltf", "view")
        studio.click("asset: props/face.png")
        studio.wait("selected: props/face.png")
        studio.drag("asset: props/card.gltf", studio.wait("asset: props/card.gltf").at(0.8))
        studio.click("folder: props")
        studio.wait_gone("asset: props/face.png")
        self.assertEqual(studio.names("tab: "), ["face.png"])

        studio.click("search")
        studio.type("PREFAB card")
        wait_for(lambda: studio.names("asset: "),
                 lambda found: found == ["props/card.gltf", "props/card.dioprefab"])
        studio.choose("clear search", "folder: props", "products: props/card.gltf")

        scene = {"version": 1, "items": [{"id": "07010000-0000-8000-8000-000000000000", "name": "Card",
                                          "kind": "model", "file": {"path": "props/card.dioprefab"}}]}
        write(self.project / "yard.dioscene", json.dumps(scene))
        self.wait_for_color(studio, "yard.dioscene", RED)
        paint(self.project / "props/face.png", BLUE)
        write(self.project / "broken.glb", glb(card("props/face.png")))
        for path in "props/face.png", "props/card.gltf", "yard.dioscene", "broken.glb":
            self.wait_for_color(studio, path, BLUE)
        studio.wait_gone("failed: *")

        studio.choose("New Scene", "Create")
        studio.wait("selected: scenes/scene.dioscene")
        studio.choose("File", "New Effect...")
        studio.fill("path", "fx/dust")
        studio.wait("selected: fx/dust.diofx")
        studio.wait("thumbnail: fx/dust.diofx")
        studio.click("New Scene")
        studio.fill("path", "yard")
        studio.wait("Replace")
        studio.click("Cancel")
        self.assertEqual(json.loads((self.project / "yard.dioscene").read_text()), scene)

        # The command, given one source, now takes the same folder for the root.
        self.assertEqual(studio.quit(), 0)
        self.diorama("import", "project/props/card.gltf", "--force")
        meta = json.loads((self.project / "props/card.gltf.meta").read_text())
        self.assertEqual(meta["path"], "props/card.gltf")

    def test_a_model_that_reaches_outside_is_imported_only_by_hand(self):
        paint(self.folder / "outside/face.png", RED)
        write(self.project / "card.gltf", json.dumps(card("../outside/face.png")))
        studio = self.start()
        studio.wait("failed: card.gltf")
        self.assertEqual(list(self.project.glob("*.dioprefab")), [])
        studio.click("asset: card.gltf", button=3)
        studio.click("Import Again")
        studio.wait("products: card.gltf")
        self.assertTrue((self.project / "card.dioprefab").exists())

    def test_a_copy_loads_whole_wherever_its_files_were(self):
        outside = self.folder / "outside"
        far = paint(outside / "far \u00e9.png", RED)
        document = card("../../far \u00e9.png")
        write(outside / "a/b/data/card.bin", take_first_buffer(document))
        document["buffers"][0]["uri"] = "data/card.bin"
        paint(outside / "a/b/glaze.png", GREEN)
        write(outside / "pot.mtl", f"newmtl m\nmap_Kd -s 1 1 1 a/b/glaze.png\nmap_Ke {far}\n")
        pack = outside / "pack/assets"
        paint(pack / "mod/textures/block/ore.png", BLUE)
        write(pack / "minecraft/models/block/plate.json", json.dumps(
            {"elements": [{"from": [0, 0, 0], "to": [16, 16, 1], "faces": {"south": {"texture": "#all"}}}]}))
        block = write(pack / "mod/models/block/ore.json",
                      json.dumps({"parent": "block/plate", "textures": {"all": "mod:block/ore"}}))
        drops = [  # what is dropped, where it is to go, and how many files that takes
            (write(outside / "a/b/card.gltf", json.dumps(document)), "models/card.gltf", 3),
            (write(outside / "tile.glb", glb(card(far.as_uri()))), "models/tile.glb", 2),
            (write(outside / "a/b/pot.obj", "mtllib ../../pot.mtl\n" + TRIANGLE), "jar.obj", 4),
            (block, "models/ore.json", 3),
            (block, "blocks/ore.json", 3),
        ]
        before = files_in(outside)
        studio = self.start()
        studio.drop(far, *(source for source, _, _ in drops))
        for source, target, count in drops:
            studio.wait(f"from: {source}")
            if not target.startswith("models/"):
                studio.click("path")
                studio.press("ctrl+a")
                studio.type(target)
            studio.wait(f"copies: {target}")
            self.assertEqual(len(studio.names("from: ")), count)
            self.assertFalse((self.project / target).exists())
            studio.click("Copy")
            wait_for((self.project / target).exists)
        studio.wait("selected: blocks/ore.json")
        self.assertIsNone(studio.find("refused: *"))
        self.assertEqual(studio.quit(), 0)

        self.assertEqual(files_in(outside), before)
        self.assertEqual(list(self.project.glob(".copying*")), [])
        shutil.rmtree(outside)
        for source in parse_json(self.diorama("import", "project", "--json").stdout)["sources"]:
            codes = {note["code"] for note in source["notes"]}
            if "plate" not in source["source"]:
                self.assertFalse(codes & {"image-missing", "mtl-missing", "parent-missing", "path-absolute"})
                self.assertIsNone(source["error"])
        self.assertEqual((self.project / "models/data/card.bin").read_bytes(), before["a/b/data/card.bin"])

    def test_a_drop_replaces_nothing_unasked_and_stays_in_the_project(self):
        outside = self.folder / "outside"
        source = write(outside / "card.gltf", json.dumps(card("face.png")))
        new_face = paint(outside / "face.png", BLUE).read_bytes()
        face = paint(self.project / "models/face.png", RED)
        old_face = face.read_bytes()
        (self.project / "link").symlink_to(outside)
        studio = self.start()

        studio.drop(source)
        studio.wait("replaces: models/face.png")
        studio.press("Return")
        refusals = ("../card", "That is outside"), ("link/other", "link is a link"), (".a/b", "A name")
        for path, words in refusals:
            studio.fill("path", path)
            studio.wait(f"problem: {words}*")
            self.assertIsNone(studio.find("Copy"))
        self.assertEqual(face.read_bytes(), old_face)
        self.assertEqual(sorted(files_in(outside)), ["card.gltf", "face.png"])
        studio.fill("path", "models/card")
        studio.click("Replace")
        studio.wait("selected: models/card.gltf")
        self.assertEqual(face.read_bytes(), new_face)

        for name, words in ("a.fbx", "Drop .glb"), ("a.json", "not a block model"), ("a.glb", "cut short"):
            studio.drop(write(outside / name, "{}" if name == "a.json" else "glTF"))
            wait_for(lambda: "".join(studio.names("refused: ")), lambda said: words in said)
            studio.click("OK")
        studio.drop(write(self.project / "own.obj", TRIANGLE))
        studio.wait("selected: own.obj")
        self.assertEqual([path.name for path in self.project.rglob("*.obj")], ["own.obj"])
