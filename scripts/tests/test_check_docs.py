from sandbox import SandboxTest

FILES = {
    "include/diorama/hop.h": "// Once dio_skip.\nvoid dio_hop(float height);\n",
    "tests/docs/snippet_variables.h": "#include <diorama/hop.h>\nextern float height;\n",
    "src/hop.c": 'void f(void) { say("it is " "too high [too-high]"); }\n',
    "docs/notes.md": "# Notes\n## Any `file`\n| `too-high` | It is. |\n",
    "docs/troubleshooting.md": "| *it is too high*; `[too-high]` | **Cause** |\n",
    "README.md": """[Notes](docs/notes.md#any-file), `dio_hop` and `dio_*`.
```c
static void twice(void) {
    dio_hop(2);
}

dio_hop(height);
```
""",
}
FAULTS = [
    ("`dio_hop`", "`dio_skip`", "README.md:1: dio_skip is in no public header"),
    ("docs/notes.md#", "docs/note.md#", "README.md:1: docs/note.md#any-file leads to no file"),
    ("#any-file", "#any", "README.md:1: docs/notes.md#any leads to no heading"),
    ("dio_hop(2)", "dio_hop()", "README.md:4:"),
    ("dio_hop(height)", "dio_hop(&height)", "README.md:7:"),
    ("say(", 'add("too-low"); say(', "the note too-low has no row"),
    ("| It is. |", "| It is. |\n| `too-low` | No. |", "nothing in src/ gives the note too-low"),
    ("| It is. |", "| It is. |\n| `too-high` | Again. |", "the note too-high has two rows"),
    ("*it is too high*", "*it is too low*", 'no message has the words "it is too low"'),
    ("`[too-high]`", "`[high]`", "troubleshooting.md:1: nothing in src/ gives the note high"),
]


class DocsTest(SandboxTest):
    def check(self, old="", new=""):
        for name, text in FILES.items():
            self.write(name, text.replace(old, new))
        done = self.run_script("check_docs.py", self.root)
        return done.returncode, done.stdout

    def test_true_pages_pass(self):
        self.assertEqual(self.check(), (0, ""))

    def test_each_kind_of_fault_fails(self):
        for old, new, complaint in FAULTS:
            with self.subTest(complaint):
                status, output = self.check(old, new)
                self.assertEqual(status, 1)
                self.assertIn(complaint, output)
