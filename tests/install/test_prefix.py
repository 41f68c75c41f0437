"""Diorama installed under a prefix, which is then moved."""

import re
import shlex
import shutil
import tempfile
import unittest
import zipfile
from pathlib import Path

from outside import (BUILD, CC, CXX, LIBDIR, SOURCE, VERSION, OutsideTest, attempt, dynamic_entries, is_green,
                     loaded_libraries, run, share, shrunk)

PROGRAM = Path(__file__).with_name("program.c")
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]

# What every system that has a GL driver has.
ALWAYS_THERE = r"(ld-linux.*|lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s))\.so.*"


def setUpModule():
    global HOME, PREFIX, DIORAMA, LIB
    HOME = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory())).resolve()
    # That component is everything. Naming it spares the manifest of a real installation.
    run("cmake", "--install", BUILD, "--prefix", HOME / "first", "--component", "Unspecified")
    PREFIX = (HOME / "first").rename(HOME / "my prefix")
    DIORAMA, LIB = PREFIX / "bin/diorama", PREFIX / LIBDIR


def build_project(folder, lines, *targets, languages="C"):
    (folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.16)\nproject(Other {languages})\n{lines}")
    run("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={PREFIX}", cwd=folder)
    return run("ninja", "-C", folder / "build", *targets)


class FilesTest(OutsideTest):
    def test_the_command_uses_the_library_beside_it(self):
        self.assertEqual(run(DIORAMA, "--version"), f"diorama {VERSION}\n")
        self.assertEqual(loaded_libraries(DIORAMA)["libdiorama.so.0"], LIB / f"libdiorama.so.{VERSION}")

    def test_no_package_file_leads_back_to_the_checkout(self):
        for path in [*(LIB / "cmake").rglob("*.cmake"), LIB / "pkgconfig/diorama.pc"]:
            for place in (SOURCE, BUILD, HOME):
                self.assertNotRegex(path.read_text(), rf"(?<![\w}}]){re.escape(str(place))}\b", path)

    def test_the_static_library_defines_what_the_shared_one_exports(self):
        def defined(*words):
            return set(re.findall(r" \w (\S+)", run("nm", "--defined-only", *words)))

        exported = defined("--dynamic", LIB / "libdiorama.so")
        self.assertIn("dio_app_create", exported)
        self.assertEqual(defined("--extern-only", LIB / "libdiorama.a"), exported)

    def test_the_man_page_has_every_word_of_the_help(self):
        # Each of groff's warnings would be a line of its own.
        words = ["groff", "-man", "-Tascii", "-ww", "-P-cbou", PREFIX / "share/man/man1/diorama.1"]
        self.assertEqual(run(*words, "-z"), "")
        page = "".join(run(*words).split()).lower()
        overview = run(DIORAMA, "--help")
        commands = re.findall(r"^  diorama (\w+)", overview, re.MULTILINE)
        self.assertIn("new", commands)
        for command in commands:
            text = run(DIORAMA, command, "--help").removeprefix("Usage:")
            self.assertIn("".join(text.split()).lower(), page)


class ProgramTest(OutsideTest):
    def assert_draws_a_red_box(self, program, **variables):
        self.assertIn("absent.glb", run(program, self.folder / "box.png", **variables))
        red, green, blue = shrunk(self.folder / "box.png").getpixel((140, 100))
        self.assertGreater(red, 80 + max(green, blue))

    def flags(self, *words):
        return shlex.split(run("pkg-config", *words, "diorama", PKG_CONFIG_PATH=str(LIB / "pkgconfig")))

    def test_pkg_config_as_c_and_as_cpp(self):
        self.assertEqual(self.flags("--modversion"), [VERSION])
        for compiler in ([CC, "-std=c11"], [CXX, "-std=c++17", "-x", "c++"]):
            with self.subTest(compiler):
                run(*compiler, *STRICT, PROGRAM, *self.flags("--cflags", "--libs"), "-o", self.folder / "box")
                self.assertIn("libdiorama.so.0", dynamic_entries(self.folder / "box", "NEEDED"))
                self.assert_draws_a_red_box(self.folder / "box", LD_LIBRARY_PATH=str(LIB))

    def test_pkg_config_statically(self):
        flags = [flag.replace("-ldiorama", "-l:libdiorama.a")
                 for flag in self.flags("--static", "--cflags", "--libs")]
        run(CC, PROGRAM, *flags, "-o", self.folder / "box")
        self.assertNotIn("libdiorama.so.0", loaded_libraries(self.folder / "box"))
        self.assert_draws_a_red_box(self.folder / "box")
        # Reading models takes the engine's C++ and the libraries behind it.
        run(CC, SOURCE / "tools/template/main.c", *flags, "-o", self.folder / "game")
        shutil.copytree(SOURCE / "tools/template/assets", self.folder / "assets")
        self.assert_shows_the_game(self.play(self.folder / "game"))

    def test_a_c_project_links_statically_imports_and_ships(self):
        shutil.copy(PROGRAM, self.folder)
        shutil.copy(SOURCE / "tools/template/assets/robot.glb", self.folder)
        (self.folder / "own.c").write_text("int own(void) { return 0; }\n")
        (self.folder / "texts").mkdir()
        printed = build_project(self.folder, """
            find_package(Diorama 0.1 REQUIRED)
            find_package(Diorama REQUIRED)
            add_library(own SHARED own.c)
            add_executable(box program.c)
            target_link_libraries(box PRIVATE Diorama::static -Wl,--no-as-needed own)
            diorama_import(cook SOURCES robot.glb OUTPUT cooked)
            diorama_dist(ship GAME box FILES own.c LICENSES texts)""", "cook", "ship")
        self.assertTrue((self.folder / "build/cooked/robot.dioprefab").is_file())
        self.assertRegex(printed, r"No licence was found for\s+\S+libown.so")

        (self.folder / "texts/libown.txt").write_text("Mine.")
        self.assertNotIn("Warning", run("ninja", "-C", self.folder / "build", "ship"))
        shipped = (self.folder / "build/ship").rename(self.folder / "shipped")
        self.assertEqual((shipped / "licenses/libown.txt").read_text(), "Mine.")
        self.assertTrue((shipped / "own.c").is_file())
        libraries = loaded_libraries(shipped / "box")
        self.assertEqual(libraries["libown.so"], shipped / "lib/libown.so")
        self.assertNotIn("libdiorama.so.0", libraries)
        self.assert_draws_a_red_box(shipped / "box")

        (self.folder / "build/ship").mkdir()
        self.assertIn("replaced", attempt("ninja", "-C", self.folder / "build", "ship").stdout)

    def test_a_later_version_is_not_found(self):
        build_project(self.folder, "find_package(Diorama 99 QUIET)\n"
                      "if(Diorama_FOUND OR NOT Diorama_CONSIDERED_VERSIONS)\nmessage(FATAL_ERROR)\nendif()",
                      languages="NONE")

    def test_the_build_folder_serves_without_installing(self):
        run(BUILD / "diorama", "new", "dist", cwd=self.folder)
        run("cmake", "-G", "Ninja", "-B", "build", cwd=self.folder / "dist")
        run("ninja", "-C", self.folder / "dist/build")
        game = self.folder / "dist/build/dist-game"
        self.assertEqual(loaded_libraries(game)["libdiorama.so.0"].parent, BUILD.resolve())
        self.assert_shows_the_game(self.play(game))


class NewGameTest(OutsideTest):
    @classmethod
    def setUpClass(cls):
        cls.game = HOME / "Gem Hunt"
        run(DIORAMA, "new", cls.game)
        run("cmake", "-B", "build", f"-DCMAKE_C_FLAGS={' '.join(STRICT)}", cwd=cls.game)
        printed = run("cmake", "--build", "build", "--target", "dist", cwd=cls.game)
        assert "Warning" not in printed and "note" not in printed, printed
        cls.dist = (cls.game / "build/dist").rename(HOME / "given away")
        cls.libraries = sorted(path for path in (cls.dist / "lib").rglob("*") if path.is_file())

    def test_it_runs_from_its_loose_assets(self):
        program = self.game / "build/Gem-Hunt"
        self.assertEqual(loaded_libraries(program)["libdiorama.so.0"].parent, LIB)
        self.assert_shows_the_game(self.play(program))
        colours = self.game / "assets/meadow.mtl"
        colours.write_text(re.sub("Kd .*", "Kd 0.5 0 0.5", colours.read_text()))
        self.assertLess(share(self.play(program), is_green), 0.01)

    def test_its_dist_runs_from_its_pack_wherever_it_is(self):
        self.assertEqual({path.name for path in self.dist.iterdir()},
                         {"Gem-Hunt", "assets.diopack", "lib", "licenses"})
        self.assertFalse([path for path in self.dist.rglob("*") if path.is_symlink()])
        with zipfile.ZipFile(self.dist / "assets.diopack") as pack:
            self.assertEqual([name for name in pack.namelist() if name.endswith((".glb", ".obj"))], [])
            self.assertIn("robot.dioprefab", pack.namelist())
        self.assert_shows_the_game(self.play(self.dist / "Gem-Hunt"))

    def test_its_dist_has_every_library_where_the_loader_will_look(self):
        for binary in [self.dist / "Gem-Hunt", *self.libraries]:
            folders = [Path(entry.replace("$ORIGIN", str(binary.parent)))
                       for entry in dynamic_entries(binary, "RUNPATH")[0].split(":") if entry != "/usr/$LIB"]
            self.assertTrue(all(folder.resolve().is_relative_to(self.dist) for folder in folders), binary)
            for name in dynamic_entries(binary, "NEEDED"):
                self.assertNotEqual(any((folder / name).is_file() for folder in folders),
                                    bool(re.fullmatch(ALWAYS_THERE, name)), f"{binary} needs {name}")

    def test_its_dist_leaves_the_driver_its_own_libraries(self):
        loaded = loaded_libraries(self.dist / "Gem-Hunt")
        for name in ("libdiorama.so.0", "libSDL2-2.0.so.0"):
            self.assertEqual(loaded[name], self.dist / "lib" / name)
        for name in ("libstdc++.so.6", "libexpat.so.1", "libzstd.so.1", "libz.so.1"):
            self.assertFalse(loaded[name].is_relative_to(self.dist), name)

    def test_its_dist_has_a_licence_for_each_library_and_none_that_is_gpl(self):
        licenses = self.dist / "licenses"
        index = dict(re.findall(r"^(lib/\S+): (\S+)", (licenses / "README.txt").read_text(), re.MULTILINE))
        self.assertEqual(set(index), {str(path.relative_to(self.dist)) for path in self.libraries})
        for name in {*index.values(), "cglm.txt", "dejavu-fonts.txt"}:
            text = (licenses / name).read_text(errors="replace")
            self.assertRegex(text, "(?i)copyright", name)
            for other in re.findall(r"/usr/share/common-licenses/(L?GPL-2(?:\.1)?|Apache-2\.0)", text):
                self.assertTrue((licenses / "common-licenses" / other).is_file(), other)
        self.assertRegex((licenses / "sources.txt").read_text(), r"(?m)^libsdl2=\d")
        for library in self.libraries:
            self.assertNotRegex(library.name, "readline|libdb-|jack")
            if re.match("lib(fluidsynth|mp3lame)", library.name):
                self.assertLess(library.stat().st_size, 40000)
