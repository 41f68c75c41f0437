"""The .deb, unpacked."""

import re
import shutil
import unittest
from pathlib import Path

from outside import (BUILD, CC, LIBDIR, VERSION, OutsideTest, dynamic_entries, is_green, loaded_libraries,
                     run, share, shrunk)


def owner(path):
    """/lib leads to /usr/lib, and a package may have used either."""
    return run("dpkg-query", "--search", "*" + str(path).removeprefix("/usr")).split(":")[0]


@unittest.skipUnless(shutil.which("dpkg"), "this is not Debian")
class DebTest(OutsideTest):
    def test_it_draws_the_built_in_scene_and_names_all_that_it_needs(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        package, = self.folder.glob(f"diorama_{VERSION}_*.deb")
        run("dpkg-deb", "--extract", package, self.folder / "root")
        usr = self.folder / "root/usr"
        command, library = usr / "bin/diorama", usr / LIBDIR / f"libdiorama.so.{VERSION}"
        for name in ("include/diorama/diorama.h", "share/man/man1/diorama.1.gz",
                     "share/doc/diorama/copyright", f"{LIBDIR}/cmake/Diorama/DioramaConfig.cmake"):
            self.assertTrue((usr / name).is_file(), name)

        loaded = loaded_libraries(command)
        self.assertEqual(loaded["libdiorama.so.0"], library)
        run(command, "render", "--size", "320x180", "-o", self.folder / "island.png")
        picture = shrunk(self.folder / "island.png")
        self.assertGreater(share(picture, is_green), 0.02)
        self.assertGreater(len(set(picture.getdata())), 500)

        depends = set(re.findall(r"(?:^|[,|] )([^\s,]+)", run("dpkg-deb", "--field", package, "Depends")))
        needed = {"libegl1", "libgles2", "libgl1", "libgl1-mesa-dri", "cmake", "gcc", "patchelf"}
        for name in dynamic_entries(command, "NEEDED") + dynamic_entries(library, "NEEDED"):
            if name in loaded and name != "libdiorama.so.0":
                needed.add(owner(loaded[name]))
        static = re.search("Libs.private:.*", (usr / LIBDIR / "pkgconfig/diorama.pc").read_text())[0]
        for name in set(re.findall(r" -l(\S+)", static)) - {"stdc++"}:
            link = Path(run(CC, f"-print-file-name=lib{name}.so").strip())
            needed.add(owner(link.parent.resolve() / link.name))
        self.assertEqual(needed - depends, set())

        # CPack strips what it packs, which must leave the static library fit to link.
        flags = static.split()[1:]
        run(CC, Path(__file__).with_name("program.c"), f"-I{usr}/include", usr / LIBDIR / "libdiorama.a",
            *flags, "-o", self.folder / "box")
