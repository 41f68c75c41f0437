"""--limit, on each command that needs no display."""

from harness import CommandTest

COMMANDS = (("inspect", "three.gltf"), ("render", "three.gltf", "-o", "a.png", "--size", "8x8"),
            ("import", "three.gltf"), ("pack", "three.gltf", "-o", "a.diopack"))


class Limits(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "three.gltf").write_text('{"asset": {"version": "2.0"}, "nodes": [{}, {}, {}]}')

    def test_a_limit_refuses_a_file_until_it_is_raised(self):
        for command in COMMANDS:
            done = self.diorama(*command, "--limit", "nodes=2", status=1)
            self.assertIn("three.gltf: it has 3 nodes", done.stderr)
            self.assertIn("raise the limit nodes=2", done.stderr)
            self.diorama(*command, "--limit", "nodes=3")

    def test_a_wrong_limit_is_wrong_usage(self):
        self.fails(2, *COMMANDS[0], "--limit", "nodes", saying=["NAME=VALUE"])
        self.fails(2, *COMMANDS[2], "--limit", "noodles=3", saying=["noodles", "nodes"])
        self.fails(2, *COMMANDS[3], "--limit", "nesting=300", saying=["256"])
