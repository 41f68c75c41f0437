"""A new game that fetches Diorama from a git URL, and builds it as a part of itself."""

import json
import os
import shutil

from outside import BUILD, SOURCE, OutsideTest, loaded_libraries, run

# What the parent would see of a subproject that leaks, and a use of the static library.
BEFORE = """
enable_testing()
function(settings result)
  foreach(name BUILD_TYPE C_FLAGS C_STANDARD POSITION_INDEPENDENT_CODE RUNTIME_OUTPUT_DIRECTORY
               LIBRARY_OUTPUT_DIRECTORY ARCHIVE_OUTPUT_DIRECTORY INSTALL_PREFIX EXE_LINKER_FLAGS)
    string(APPEND text "${name}=${CMAKE_${name}} ")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()
settings(before)
"""
AFTER = """
settings(after)
if(NOT before STREQUAL after)
  message(FATAL_ERROR "${before} became ${after}")
endif()
add_executable(whole main.c)
target_link_libraries(whole PRIVATE Diorama::static)
"""


class FetchTest(OutsideTest):
    def make_repository(self):
        """Of the files as they are now, whether or not the checkout is a repository itself."""
        repository = self.folder / "diorama"
        for name in ("cmake", "include", "src", "tools"):
            shutil.copytree(SOURCE / name, repository / name)
        (repository / "art").mkdir()
        for name in ("CMakeLists.txt", "LICENSE", "art/island.glb"):
            shutil.copy(SOURCE / name, repository / name)
        for words in (["init"], ["add", "."], ["commit", "-m", "Diorama"]):
            run("git", "-c", "user.name=Test", "-c", "user.email=test@localhost", *words, cwd=repository,
                GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        return repository.as_uri()

    def test_the_game_builds_runs_and_ships_and_keeps_its_own_settings(self):
        game, build = self.folder / "my games/gems", self.folder / "my games/gems/build"
        run(BUILD / "diorama", "new", game)
        lists = game / "CMakeLists.txt"
        start, middle, end = lists.read_text().partition("set(DIORAMA_REPOSITORY")
        lists.write_text(start + BEFORE + middle + end + AFTER)
        # The build type None has no optimisation and no debug information, which is quickest.
        run("cmake", "-B", build, f"-DDIORAMA_REPOSITORY={self.make_repository()}",
            "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", cwd=game, CFLAGS="")
        commands = [entry["command"] for entry in json.loads((build / "compile_commands.json").read_text())
                    if entry["file"] == str(game / "main.c")]
        self.assertEqual(len(commands), 2)
        for command in commands:
            self.assertNotRegex(command, " -[DWfO]| -std|diorama-src/src")
        self.assertIn("Total Tests: 0", run("ctest", "-N", cwd=build))

        run("cmake", "--build", build, "--parallel", os.cpu_count(), "--target", "all", "dist")
        self.assertTrue(loaded_libraries(build / "gems")["libdiorama.so.0"].is_relative_to(build))
        self.assert_shows_the_game(self.play(build / "gems"))
        self.assert_shows_the_game(self.play(build / "whole"))
        symbols = run("nm", "--extern-only", "--defined-only", build / "_deps/diorama-build/libdiorama.a")
        self.assertNotRegex(symbols, r" \w (?!dio_)")
        run("cmake", "--install", build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())

        dist = (build / "dist").rename(self.folder / "dist")
        shutil.rmtree(game)
        self.assert_shows_the_game(self.play(dist / "gems"))
