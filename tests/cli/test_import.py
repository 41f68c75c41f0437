"""diorama import: its flags, when it cooks again, and which files it touches."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import gltf
from harness import DIORAMA, CommandTest, parse_json
from PIL import Image

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"


def crate():
    """Two primitives, one with an inline image, and two clips."""
    model = gltf.Gltf()
    painted = model.material(gltf.RED, texture=model.texture((1, 1), [(1, 2, 3)]))
    second = model.square(model.material(gltf.BLUE))
    second["attributes"]["POSITION"] = model.accessor([(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)])
    mesh = model.add("meshes", name="Box", primitives=[model.square(painted), second])
    node = model.node(name="Box", mesh=mesh)
    model.move("Slide", node, 2, (4, 0, 0))
    model.move("Rise", node, 1, (0, 2, 0))
    return model


class ImportTest(CommandTest):
    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def files(self, folder="."):
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_bytes() for path in top.rglob("*")
                if path.is_file() and ".diorama" not in path.parts}

    def cook(self, *arguments, status=0):
        return parse_json(self.diorama("import", *arguments, "--json", status=status).stdout)

    def cook_one(self, *arguments, expecting="cooked"):
        source, = self.cook(*arguments, status=int(expecting == "failed"))["sources"]
        self.assertEqual(source["status"], expecting, source)
        return source

    def notes(self, source, code):
        return " ".join(note["message"] for note in source["notes"] if note["code"] == code)

    def inspect(self, name):
        return parse_json(self.diorama("inspect", name, "--json").stdout)


class Command(ImportTest):
    def test_products_have_the_documented_names_and_need_no_source(self):
        self.save(crate(), "crate.gltf")
        self.assertEqual(self.diorama("import", "crate.gltf").stdout, "crate.gltf -> crate.dioprefab\n")
        self.assertEqual(sorted(self.files()), [
            "crate.dioprefab", "crate.gltf", "crate.gltf.meta", "crate_0.png", "crate_Box_0.diomesh",
            "crate_Box_1.diomesh", "crate_Rise.dioclip", "crate_Slide.dioclip"])
        self.assertEqual(self.diorama("import", ".").stdout, "1 up to date\n")
        self.assertNotIn("crate_0.png.meta", self.files())
        (self.folder / "crate.gltf").unlink()
        self.assertEqual(self.inspect("crate.dioprefab")["triangles"], 4)

    def test_a_folder_keeps_its_layout_in_outdir_and_one_bad_file_stops_no_other(self):
        for name in ("art/a.obj", "art/deep/er/b.OBJ", "art/.hidden/c.obj"):
            self.write(name, TRIANGLE)
        self.write("art/bad.glb", "glTF")
        self.write("art/scores.json", '{"best": 3}')
        done = self.diorama("import", "art", "art/out", status=1)
        self.assertIn("art/bad.glb", done.stderr)
        self.assertIn("2 cooked, 1 failed", done.stdout)
        self.assertEqual(sorted(self.files("art")), [
            ".hidden/c.obj", "a.obj", "a.obj.meta", "bad.glb", "deep/er/b.OBJ", "deep/er/b.OBJ.meta",
            "out/a.diomesh", "out/a.dioprefab", "out/deep/er/b.diomesh", "out/deep/er/b.dioprefab",
            "scores.json"])
        self.assertEqual(list((self.folder / "art").glob(".diorama")), [])
        report = self.cook("art", "art/out", status=1)
        self.assertEqual((report["up_to_date"], report["cooked"], report["failed"]), (2, 0, 1))

    def test_flags_are_saved_in_the_meta_which_keeps_what_it_does_not_know(self):
        self.write("a.obj", TRIANGLE)
        meta = self.write("a.obj.meta", '\ufeff{"version": 1.0, "owner": {"name": "Zoë"},\r\n'
                                        '"settings": {"flipV": true, "scael": 3}}')
        source = self.cook_one("a.obj", "--scale", "2", "--set", "palette=on")
        self.assertIn('"scale"', self.notes(source, "unknown-key"))
        saved = json.loads(meta.read_text())
        self.assertEqual(saved["owner"], {"name": "Zoë"})
        self.assertEqual([saved["settings"][key] for key in ("scale", "palette", "flip_v", "scael")],
                         [2, True, True, 3])
        self.assertEqual(self.inspect("a.dioprefab")["max"], [2, 2, 0])
        self.cook_one("a.obj", "--scale", "2", expecting="up_to_date")
        self.cook_one("a.obj", "--force")
        windows = meta.read_bytes().replace(b"\n", b"\r\n")
        meta.write_bytes(windows)
        self.cook_one("a.obj")
        self.assertEqual(meta.read_bytes(), windows)

    def test_wrong_usage_and_wrong_files(self):
        self.write("a.obj", TRIANGLE)
        self.fails(2, "import", "a.obj", "--scale", "0", saying=["scale"])
        self.fails(2, "import", "a.obj", "--set", "pallete=on", saying=["palette"])
        self.fails(2, "import", "a.obj", "--set", "scale", saying=["SETTING=VALUE"])
        self.fails(1, "import", "b.obj", saying=["b.obj", "no such file"])
        self.fails(1, "import", "a.obj", "--project", "nowhere", saying=["nowhere"])
        self.fails(1, "import", self.write("notes.txt", "hello"), saying=["notes.txt"])
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.obj", "notes.txt"])
        self.fails(1, "import", "a.obj", "notes.txt", saying=["notes.txt", "folder"])
        self.cook_one("a.obj")
        self.fails(1, "import", "a.dioprefab", saying=["load as they are"])

    def test_a_printed_note_has_its_code(self):
        self.write("a.obj", TRIANGLE)
        self.assertIn("[model-tiny]", self.diorama("import", "a.obj", "--scale", "0.001").stderr)

    def test_the_nearest_diorama_json_or_the_given_project_sets_the_units(self):
        self.write("game/art/a.obj", TRIANGLE)
        self.assertEqual(self.cook_one("game/art/a.obj")["notes"], [])
        self.write("game/diorama.json", '{"version": 1, "units": "pixels", "unit": 1}')
        source = self.cook_one("game/art/a.obj")
        self.assertIn("pixels", source["notes"][-1]["message"])
        self.assertIn('"unit"', self.notes(source, "unknown-key"))
        self.assertEqual(self.cook_one("game/art/a.obj", "--project", ".")["notes"], [])
        self.write("game/diorama.json", '{"version": 1,\n"units": "feet"}')
        self.fails(1, "import", "game/art/a.obj", saying=["diorama.json", "line 2", "pixels"])

    def test_nothing_of_a_newer_version_is_overwritten(self):
        self.write("a.obj", TRIANGLE)
        self.cook_one("a.obj")
        for name, old, new in [("a.obj.meta", b'"version": 1', b'"version": 2'),
                               ("a.dioprefab", b'"version": 1', b'"version": 2'),
                               ("a.diomesh", b"DIOMESH\0\1", b"DIOMESH\0\2")]:
            original = self.files()[name]
            self.write(name, original.replace(old, new))
            before = self.files()
            self.fails(1, "import", "a.obj", "--scale", "2", saying=[name, "Diorama"])
            self.assertEqual(self.files(), before)
            self.write(name, original)

    def test_it_writes_through_no_link_and_follows_no_meta_out_of_the_folder(self):
        self.write("art/a.obj", TRIANGLE)
        self.write("elsewhere/keep.txt", "mine")
        (self.folder / "art/a.diomesh").symlink_to("../elsewhere/keep.txt")
        (self.folder / "art/.diorama").symlink_to("../elsewhere")
        self.fails(1, "import", "art/a.obj", saying=[".diorama", "link"])
        (self.folder / "art/.diorama").unlink()
        self.assertIn("art/a_2.diomesh", self.cook_one("art/a.obj")["products"])
        meta = self.folder / "art/a.obj.meta"
        meta.write_text(meta.read_text().replace("a_2.diomesh", "../elsewhere/keep.txt"))
        self.fails(1, "import", "art/a.obj", saying=["a.obj.meta", "without a folder"])
        self.assertEqual(os.listdir(self.folder / "elsewhere"), ["keep.txt"])
        self.assertEqual(self.files("elsewhere"), {"keep.txt": b"mine"})


class Pitfalls(ImportTest):
    def test_r1_a_failed_import_keeps_the_last_good_products(self):
        source = self.save(crate(), "crate.gltf")
        self.cook_one("crate.gltf")
        good = self.files()
        source.write_bytes(good["crate.gltf"][:200])
        self.assertIn("crate.gltf", self.cook_one(".", expecting="failed")["error"])
        self.assertEqual(self.files() | {"crate.gltf": good["crate.gltf"]}, good)
        source.write_bytes(good["crate.gltf"])
        self.cook_one(".")
        self.assertEqual(self.files(), good)

    def assert_cooks_as_a_clean_import(self, source):
        self.cook_one(f"art/{source}", "out")
        self.cook_one(f"art/{source}", "out", expecting="up_to_date")
        shutil.rmtree(self.folder / "clean", ignore_errors=True)
        self.cook_one(f"art/{source}", "clean")
        self.assertEqual(self.files("out"), self.files("clean"))

    def test_r3_a_change_to_any_input_gives_what_a_clean_import_does(self):
        self.write("art/a.obj", "mtllib paint.mtl\nusemtl red\n" + TRIANGLE)
        self.assert_cooks_as_a_clean_import("a.obj")
        paint = self.write("art/paint.mtl", "newmtl red\nKd 1 0 0\nmap_Kd wood.png\n")
        self.assert_cooks_as_a_clean_import("a.obj")
        for color in ("red", "blue"):
            Image.new("RGB", (1, 1), color).save(self.folder / "art/wood.png")
            self.assert_cooks_as_a_clean_import("a.obj")
        self.assertEqual([name for name in self.files("out") if name.endswith(".png")], [])
        times = paint.stat()
        paint.write_text(paint.read_text().replace("1 0 0", "0 1 0"))
        os.utime(paint, ns=(times.st_atime_ns, times.st_mtime_ns))
        self.assert_cooks_as_a_clean_import("a.obj")
        meta = self.folder / "art/a.obj.meta"
        meta.write_text(meta.read_text().replace('"flip_v": false', '"flip_v": true'))
        self.assert_cooks_as_a_clean_import("a.obj")
        (self.folder / "out/a.diomesh").unlink()
        self.assert_cooks_as_a_clean_import("a.obj")

    def test_r3_so_does_a_change_to_the_bin_alone(self):
        model = gltf.slider()
        model.document["buffers"][0]["uri"] = "corners.bin"
        for corners in (bytes(48), b"\0\0\x80\x3f" + bytes(44)):
            self.write("art/corners.bin", corners)
            if not (self.folder / "art/a.gltf").exists():
                self.save(model, "art/a.gltf")
            self.assert_cooks_as_a_clean_import("a.gltf")
        self.assertEqual(self.inspect("out/a.dioprefab")["max"], [1, 0, 0])

    def test_r4_stale_products_go_even_in_a_fresh_checkout(self):
        for loses in (".diorama", "crate.gltf.meta", None):
            model = crate()
            self.save(model, "crate.gltf")
            self.cook_one("crate.gltf")
            if loses:
                subprocess.run(["rm", "-r", loses], cwd=self.folder, check=True)
            del model.document["meshes"][0]["primitives"][0], model.document["animations"][0]
            for key in ("images", "textures"):
                del model.document[key]
            del model.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
            self.save(model, "crate.gltf")
            self.cook_one("crate.gltf")
            self.assertEqual(sorted(self.files()), ["crate.diomesh", "crate.dioprefab", "crate.gltf",
                                                    "crate.gltf.meta", "crate_Rise.dioclip"])

    def test_r4_no_file_of_the_users_is_overwritten_or_deleted(self):
        mine = {name: name.encode() for name in ("crate_0.png", "crate_Rise.dioclip", "crate_Old.dioclip")}
        for name, text in mine.items():
            self.write(name, text)
        self.save(crate(), "crate.gltf")
        self.assertIn("crate_0_2.png", self.notes(self.cook_one("crate.gltf"), "name-taken"))
        self.assertEqual(self.inspect("crate.dioprefab")["notes"], [])
        self.save(gltf.cube(), "crate.gltf")
        self.cook_one("crate.gltf")
        self.assertLessEqual(mine.items(), self.files().items())

    def test_r4_an_image_that_the_source_now_refers_to_is_no_longer_a_product(self):
        model = crate()
        self.save(model, "crate.gltf")
        self.cook_one("crate.gltf")
        model.document["images"][0]["uri"] = "crate_0.png"
        self.save(model, "crate.gltf")
        self.assertNotIn("crate_0.png", self.cook_one("crate.gltf")["products"])
        self.assertEqual(self.inspect("crate.dioprefab")["notes"], [])

    def test_replacing_an_edited_product_is_said_and_an_edited_stale_one_stays(self):
        model = crate()
        self.save(model, "crate.gltf")
        self.cook_one("crate.gltf")
        made = self.files()
        self.write("crate.dioprefab", made["crate.dioprefab"].replace(b'"Box"', b'"Mine"'))
        self.assertIn('"crate.dioprefab" had been edited', self.diorama("import", "crate.gltf").stderr)
        self.assertEqual(self.files(), made)
        self.write("crate_Slide.dioclip", b"edited")
        del model.document["animations"][0]
        self.save(model, "crate.gltf")
        self.assertIn("crate_Slide.dioclip", self.notes(self.cook_one("crate.gltf"), "edit-kept"))
        self.assertEqual(self.files()["crate_Slide.dioclip"], b"edited")

    def test_r5_any_clip_names_give_safe_distinct_and_stable_files(self):
        names = ["Armature|Run", "Armature/Run", "../x", "run", "RUN", "É", "é", "a\nb", "é" * 300, "é" * 301]
        model = gltf.Gltf()
        node = model.square_node(gltf.RED)
        for number, name in enumerate(names):
            model.move(name, node, number + 1, (number, 0, 0))
        self.save(model, "a.gltf")
        self.cook_one("a.gltf", "out")
        first = self.files("out")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.gltf", "a.gltf.meta", "out"])
        self.assertEqual(len({name.lower() for name in first}), len(names) + 2)
        self.assertFalse(set("".join(first)) & set('<>:"/\\|?*\n'))
        self.assertEqual([clip["name"] for clip in self.inspect("out/a.dioprefab")["clips"]], names)
        model.document["animations"].reverse()
        self.save(model, "a.gltf")
        self.cook_one("a.gltf", "out")
        self.assertEqual(self.files("out") | {"a.dioprefab": b""}, first | {"a.dioprefab": b""})

    def test_r5_sources_with_one_stem_keep_distinct_products(self):
        self.write("art/robot.obj", TRIANGLE)
        self.cook_one("art/robot.obj", "first")
        self.save(gltf.cube(), "art/robot.gltf")
        for output in ("second", "first"):
            prefabs = [source["prefab"] for source in self.cook("art", output)["sources"]]
            self.assertEqual(prefabs, [f"{output}/robot_gltf.dioprefab", f"{output}/robot.dioprefab"])
            self.assertEqual([self.inspect(prefab)["triangles"] for prefab in prefabs], [12, 1])

    def test_r5_a_source_in_another_format_takes_over_the_names_of_a_deleted_one(self):
        self.write("robot.obj", TRIANGLE)
        self.cook_one(".")
        for name in ("robot.obj", "robot.obj.meta"):
            (self.folder / name).unlink()
        self.save(gltf.cube(), "robot.gltf")
        self.assertEqual(self.cook(".")["sources"][0]["prefab"], "./robot.dioprefab")
        self.assertEqual(self.inspect("robot.dioprefab")["triangles"], 12)

    def test_r6_a_renamed_source_takes_its_products_along(self):
        self.write("a.obj", TRIANGLE)
        before = self.cook_one("a.obj")
        for ending in ("", ".meta"):
            (self.folder / f"a.obj{ending}").rename(self.folder / f"b.obj{ending}")
        self.assertEqual(self.cook_one("b.obj")["id"], before["id"])
        self.cook(".")
        self.assertEqual(sorted(self.files()), ["b.diomesh", "b.dioprefab", "b.obj", "b.obj.meta"])

    def test_r6_a_copied_folder_gets_new_ids_and_the_same_names(self):
        (self.folder / "z").mkdir()
        self.save(crate(), "z/crate.gltf")
        original = self.cook_one(".")
        for copy, left_out in (("a", ".diorama"), ("b", "nothing")):
            shutil.copytree(self.folder / "z", self.folder / copy, ignore=shutil.ignore_patterns(left_out))
        ids = [source["id"] for source in self.cook(".")["sources"]]
        self.assertEqual((len(set(ids)), ids[2]), (3, original["id"]))
        for copy in "ab":
            self.assertEqual(self.files(copy).keys(), self.files("z").keys())

    def test_products_go_only_once_both_the_source_and_its_meta_have(self):
        self.write("a.obj", TRIANGLE)
        self.cook_one(".")
        (self.folder / "a.obj").unlink()
        self.cook_one(".", expecting="missing")
        self.assertEqual(self.inspect("a.dioprefab")["triangles"], 1)
        (self.folder / "a.obj.meta").unlink()
        self.cook_one(".", expecting="removed")
        self.assertEqual(self.files(), {})
        self.assertEqual(self.cook(".")["sources"], [])


class BuildTools(ImportTest):
    def tool(self, *words):
        done = subprocess.run(words, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8", env={"PATH": os.environ["PATH"]})
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def change(self, name, text):
        """Returns once the clock has moved on, so that the next file to be written is newer."""
        newest = max(path.stat().st_mtime_ns for path in self.folder.rglob("*"))
        while self.write(name, text).stat().st_mtime_ns <= newest:
            pass

    def test_make_reads_any_name_in_a_depfile_as_a_name(self):
        names = ["a b.bin", "cost$(x).bin", "no#1.bin", "c:d.bin", "x;touch hacked.bin",
                 "k=v.bin", "é|[1].bin"]
        model = gltf.Gltf()
        for name in names:
            model.square_node(gltf.RED)
            model.document["buffers"][-3]["uri"] = "./" + name.replace("#", "%23")
            self.write(name, bytes(48))
        self.save(model, "a.gltf")
        self.write("Makefile", f"a.dioprefab:\n\t{DIORAMA} import a.gltf --depfile a.d\n-include a.d\n")
        self.assertIn("->", self.tool("make"))
        for name in names:
            self.assertIn("is up to date", self.tool("make"))
            self.change(name, bytes(48))
            self.assertIn("1 up to date", self.tool("make"), name)
        self.assertNotIn("hacked.bin", self.files())

    def check_cmake(self, generator):
        module = Path(__file__).parents[2] / "cmake/DioramaAssets.cmake"
        self.write("game/CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.25)
            project(Game NONE)
            include("{module}")
            diorama_import(assets ALL BASE art OUTPUT cooked
              SOURCES "art/my props/robot.obj" "art/my props/robot.gltf")""")
        self.write("game/art/my props/robot.obj", "mtllib red 1.mtl\nusemtl red\n" + TRIANGLE)
        self.write("game/art/my props/red 1.mtl", "newmtl red\nKd 1 0 0\n")
        self.save(gltf.cube(), "game/art/my props/robot.gltf")
        self.tool("cmake", "-S", "game", "-B", "build", "-G", generator, f"-DDIORAMA_COMMAND={DIORAMA}")

        def cooked():
            output = self.tool("cmake", "--build", "build")
            return [ending for ending in ("gltf", "obj") if f"Importing my props/robot.{ending}" in output]

        self.assertEqual(cooked(), ["gltf", "obj"])
        self.assertEqual(len(list(self.folder.glob("build/cooked/my props/*.dioprefab"))), 2)
        cooked()  # a tool may look once more, since the import wrote the .meta that it depends on
        self.assertEqual(cooked(), [])
        self.change("game/art/my props/red 1.mtl", "newmtl red\nKd 0 1 0\n")
        self.assertEqual(cooked(), ["obj"])
        next(self.folder.glob("build/cooked/my props/*_0.diomesh")).unlink()
        self.assertIn("gltf", cooked())
        cooked()
        self.assertEqual(cooked(), [])

    def test_the_cmake_function_with_ninja(self):
        self.check_cmake("Ninja")

    def test_the_cmake_function_with_make(self):
        self.check_cmake("Unix Makefiles")
