"""What `diorama new` writes, and what it leaves alone. tests/install builds and plays the game."""

import os
import re
import resource
import signal
import subprocess
from pathlib import Path

from harness import DIORAMA, CommandTest

TEMPLATE = Path(__file__).parents[2] / "tools/template"


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class NewTest(CommandTest):
    def test_it_writes_the_whole_template_with_no_blank_left(self):
        self.assertIn("build/gems\n", self.diorama("new", "games/gems/").stdout)
        written = contents(self.folder / "games/gems")
        self.assertEqual(len(written), len(contents(TEMPLATE)))
        self.assertEqual(contents(self.folder / "games/gems/assets"), contents(TEMPLATE / "assets"))
        for name in ("CMakeLists.txt", "README.md", "main.c", ".gitignore"):
            self.assertNotRegex(written[name], b"@[A-Z]+@")

    def test_the_working_folder_keeps_its_other_files(self):
        (self.folder / "assets").mkdir()
        (self.folder / "assets/mine.png").write_text("mine")
        self.diorama("new", ".")
        self.assertIn(f'TITLE "{self.folder.name}"', (self.folder / "main.c").read_text())
        self.assertEqual((self.folder / "assets/mine.png").read_text(), "mine")

    def test_one_file_in_the_way_stops_it_all(self):
        for name in ("main.c", "assets/robot.glb", "assets"):
            with self.subTest(name):
                game = self.folder / name.replace("/", "-")
                (game / name).parent.mkdir(parents=True)
                (game / name).write_text("mine")
                self.fails(1, "new", game, saying=[f"{game}/{name}"])
                self.assertEqual(contents(game), {name: b"mine"})

    def test_a_dangling_link_is_not_written_through(self):
        (self.folder / "README.md").symlink_to("elsewhere")
        self.fails(1, "new", ".", saying=["README.md is there already"])
        self.assertEqual(os.listdir(self.folder), ["README.md"])

    def test_a_write_that_fails_leaves_no_file(self):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

        done = subprocess.run([DIORAMA, "new", self.folder], preexec_fn=limit, capture_output=True, text=True,
                              env=os.environ | {"LLVM_PROFILE_FILE": os.devnull})
        self.assertEqual(done.returncode, 1)
        self.assertIn("robot.glb cannot be written", done.stderr)
        self.assertEqual(os.listdir(self.folder), [])

    def test_what_cannot_be_a_folder(self):
        (self.folder / "file").touch()
        for name in ("file", "file/game", "x" * 5000):
            self.fails(1, "new", name, saying=[name[:9]])
        self.fails(2, "new", "", saying=["DIR"])
        self.fails(2, "new", saying=["DIR"])

    def test_a_folders_name_stays_text(self):
        for folder, name, title in [
            ('a"); ${b} $<c> #\\', "a-b-c", None),
            ("what???) @NAME@ %s", "what-NAME-s", None),
            ("two\nlines", "two-lines", "two lines"),
            ("Île_2", "le_2", None),
            ("島", "game", None),
            (os.fsdecode(b"\xff" * 255), "game", "\ufffd" * 255),
            ('"' * 255, "game", None),
            ("x" * 255, "x" * 64, None),
            ("assets", "assets-game", None),
        ]:
            with self.subTest(name):
                self.diorama("new", folder)
                game = self.folder / folder
                self.assertIn(f"project({name} LANGUAGES C)", (game / "CMakeLists.txt").read_text())
                # The compiler says what the string holds.
                define = re.search("#define TITLE .*", (game / "main.c").read_text("utf-8"))[0]
                code = f"#include <stdio.h>\n{define}\nint main(void) {{ puts(TITLE); }}"
                program = self.folder / "title"
                subprocess.run(["cc", "-std=c11", "-xc", "-", "-o", program], input=code.encode(), check=True)
                self.assertEqual(subprocess.check_output(program).decode(), f"{title or folder}\n")
