"""What the commands write and take in, and names that must stay text."""

import json
import os
import shutil
import subprocess
import unicodedata
import zipfile
from pathlib import Path

import gltf
from desktop import wait_for
from harness import DIORAMA, parse_json
from test_import import TRIANGLE, ImportTest

# ESC [, CSI as a C1 control, characters that reorder text or end a line, and what formats act on.
ODD = "a\033[2J\x9b\u202e\u200f\u2028\x7f\n\"'\\$#;%n%s"


def with_buffer(uri):
    model = gltf.Gltf()
    model.square_node(gltf.RED)
    model.document["buffers"][0]["uri"] = uri
    return json.dumps(model.document)


class Writing(ImportTest):
    def test_a_link_in_the_output_folder_leads_no_product_out_of_it(self):
        for name in ("art/props/a.obj", "art/b.obj"):
            self.write(name, TRIANGLE)
        self.write("art/props/data.json", "{}")
        self.write("out/keep.txt", "")
        self.write("elsewhere/keep.txt", "mine")
        (self.folder / "out/props").symlink_to("../elsewhere")
        self.assertIn("out of the output folder", self.diorama("import", "art", "out", status=1).stderr)
        self.assertEqual(os.listdir(self.folder / "elsewhere"), ["keep.txt"])
        self.assertIn("b.dioprefab", self.files("out"))

    def test_no_pipe_is_written_to(self):
        self.write("a.obj", TRIANGLE)
        self.cook_one("a.obj")
        record, = self.folder.glob(".diorama/a-*.json")
        for path in (record, self.folder / ".diorama/lock", self.folder / "a.obj.meta"):
            path.unlink()
            os.mkfifo(path)
            self.write("a.obj", "f 1 2 3" if path == record else TRIANGLE)
            error = self.cook_one("a.obj", "--force", expecting="failed")["error"]
            self.assertTrue(path.is_file() if path == record else "pipe" in error, error)
            path.unlink()

    def test_a_forged_record_deletes_nothing_outside_the_output_folder(self):
        self.write("art/a.obj", TRIANGLE)
        self.cook("art")
        shutil.copy(self.folder / "art/a.diomesh", self.folder / "mine.diomesh")
        record, = self.folder.glob("art/.diorama/a-*.json")
        record.write_text(record.read_text().replace('"a.diomesh"', '"../mine.diomesh"'))
        for name in ("art/a.obj", "art/a.obj.meta"):
            (self.folder / name).unlink()
        self.cook("art")
        self.assertIn("mine.diomesh", self.files())

    def test_names_in_a_model_make_no_folders(self):
        model = gltf.slider()
        for kind in ("meshes", "animations", "materials"):
            model.document[kind][0]["name"] = "/../../" + ODD
        self.write("art/in/a.gltf", json.dumps(model.document))
        self.cook("art/in", "art/out")
        self.assertEqual({str(Path(name).parent) for name in self.files()}, {"art/in", "art/out"})
        self.assertEqual(set(self.files("art/in")), {"a.gltf", "a.gltf.meta"})

    def test_pack_takes_nothing_from_a_pack_outside_the_project(self):
        with zipfile.ZipFile(self.folder / "private.diopack", "w") as pack:
            pack.writestr("x.bin", bytes(48))
        self.write("art/diorama.json", '{"version": 1}')
        (self.folder / "art/link.diopack").symlink_to("../private.diopack")
        for way in ("../private.diopack", "link.diopack"):
            self.write("art/a.gltf", with_buffer(way + "/x.bin"))
            self.fails(1, "pack", "art/a.gltf", "-o", "a.diopack", saying=["private.diopack", "--outside"])
            self.diorama("pack", "art/a.gltf", "-o", "a.diopack", "--outside")

    def test_a_watch_sets_each_source_once(self):
        def scale(name):
            return json.loads((self.folder / f"art/{name}.obj.meta").read_text())["settings"]["scale"]

        self.write("art/a.obj", TRIANGLE)
        self.write("art/broken.obj", TRIANGLE)
        self.cook("art")
        self.write("art/broken.obj", "f 1 2 3")
        log = self.folder / "log"
        with log.open("w") as stream:
            child = subprocess.Popen([DIORAMA, "import", "art", "--watch", "--set", "scale=2"],
                                     cwd=self.folder, stdout=stream, stderr=stream)
        self.addCleanup(child.wait)
        self.addCleanup(child.kill)
        wait_for(log.read_text, lambda text: "watching art" in text)
        meta = self.folder / "art/a.obj.meta"
        meta.write_text(meta.read_text().replace('"scale": 2', '"scale": 3'))
        self.write("art/broken.obj", TRIANGLE)
        self.write("art/new.obj", TRIANGLE)
        wait_for(log.read_text, lambda text: text.count("a.obj ->") > 1 and "new.obj ->" in text
                 and "broken.obj ->" in text)
        self.assertEqual([scale(name) for name in ("a", "broken", "new")], [3, 2, 2])


class Names(ImportTest):
    def assert_only_text(self, done):
        output = done.stdout + done.stderr
        self.assertIn("%n%s", output)
        controls = [c for c in output if c != "\n" and unicodedata.category(c) in ("Cc", "Cf", "Zl")]
        self.assertEqual(controls, [])
        self.assertNotIn("\n\"'", output)

    def test_they_stay_text_on_the_terminal_and_in_json(self):
        model = gltf.slider()
        model.use(ODD)
        model.add("textures", source=model.add("images", uri=ODD))
        model.document["materials"][0]["emissiveTexture"] = {"index": 0}
        for kind in ("scenes", "nodes", "meshes", "animations", "materials"):
            model.document[kind][0].update(name=ODD, extras={ODD: ODD})
        name = "art/" + ODD.replace("\\", "")
        self.write(name + ".gltf", json.dumps(model.document))
        layer = {"type": "objectgroup", "name": ODD, "objects": [
            {"id": 1, "name": ODD, "type": ODD,
             "properties": [{"name": ODD, "type": "string", "value": ODD}]}]}
        self.write("a.tmj", json.dumps({"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 1,
                                        "tileheight": 1, "layers": [layer]}))
        self.write("a.dioscene", json.dumps({"version": 1, ODD: 1, "items": [{"name": ODD}]}))
        self.write("a.diofx", json.dumps({"version": 1, "emitters": [{"name": ODD}]}))
        for path in (name + ".gltf", "a.tmj", "a.dioscene", "a.diofx"):
            self.assert_only_text(self.diorama("inspect", path))
            done = self.diorama("inspect", path, "--json")
            self.assertIn(json.dumps(ODD), json.dumps(parse_json(done.stdout)), path)
            self.assertTrue(done.stdout.isascii())
        self.assert_only_text(self.diorama("import", "art"))
        source, = self.cook("art")["sources"]
        self.assertEqual(source["source"], name + ".gltf")
        meta = json.loads((self.folder / (name + ".gltf.meta")).read_text())
        self.assertEqual(meta["nodes"][0]["name"], ODD)
        self.write(name + os.fsdecode(b"\xff.obj"), TRIANGLE)
        self.assertEqual(self.cook("art", status=1)["sources"][1]["source"], name + "\ufffd.obj")
        self.assert_only_text(self.diorama("inspect", name + ".glb", status=1))
        self.assert_only_text(self.diorama("pack", "art", "-o", "a.diopack", status=1))

    def tool(self, *words):
        return subprocess.run(words, cwd=self.folder, capture_output=True, text=True, errors="replace",
                              timeout=240)

    def test_a_file_called_as_a_special_target_gives_make_no_orders(self):
        self.write("Makefile", "fails:\n\tfalse\n-include a.d\n")
        self.write(".IGNORE", bytes(48))
        self.write("a.gltf", with_buffer("./.IGNORE"))
        self.diorama("import", "a.gltf", "--depfile", "a.d")
        self.assertIn("IGNORE", (self.folder / "a.d").read_text())
        self.assertIn("*** [Makefile:2: fails] Error 1", self.tool("make").stderr)

    def check_cmake(self, generator):
        names = ["$(shell touch obeyed)", "${x}$<BOOL:1>", "a#b%c:d=e", "`touch obeyed`\"'",
                 "a\n\ttouch obeyed"]
        for number, name in enumerate(names):
            self.write(f"game/art/{name}.gltf", with_buffer(f"x;touch obeyed;$(shell touch obeyed){number}"))
            self.write(f"game/art/x;touch obeyed;$(shell touch obeyed){number}", bytes(48))
        module = Path(__file__).parents[2] / "cmake/DioramaAssets.cmake"
        self.write("game/CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.25)
            project(Game NONE)
            include("{module}")
            file(GLOB models art/*.gltf)
            diorama_import(assets ALL BASE art OUTPUT cooked SOURCES ${{models}})
            diorama_pack(pack ALL PATHS ${{models}} OUTPUT a.diopack)""")
        steps = [("-S", "game", "-B", "build", "-G", generator, f"-DDIORAMA_COMMAND={DIORAMA}")]
        for step in steps + 2 * [("--build", "build")]:  # the second reads the depfiles
            done = self.tool("cmake", *step)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertEqual(len(list(self.folder.glob("build/cooked/*.dioprefab"))), len(names))
        self.assertEqual(list(self.folder.rglob("obeyed*")), [])

    def test_they_stay_names_in_cmake_with_ninja(self):
        self.check_cmake("Ninja")

    def test_they_stay_names_in_cmake_with_make(self):
        self.check_cmake("Unix Makefiles")
