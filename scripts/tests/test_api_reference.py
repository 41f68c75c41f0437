from sandbox import SandboxTest

HEADER = """// Nodes, as in app.h. See docs/nodes.md.
#ifndef DIORAMA_NODE_H
#define DIORAMA_NODE_H

#include <diorama/base.h>

typedef struct DioHopOptions {
    DioOptionsHeader header;

    // In metres.
    float height;
} DioHopOptions;

DIO_API void dio_hop_options_init(DioHopOptions *options, size_t size);
static inline DioHopOptions dio_hop_options(void) {
    DioHopOptions options;
    return options;
}

// Like dio_walk, to
// <place>.
DIO_API void dio_hop(DioApp *app,
                     float seconds);

#endif
"""
SECTION = """## node.h

Nodes, as in [app.h](app.md#apph). See [nodes.md](../nodes.md).

### `DioHopOptions`, `dio_hop_options`

```c
typedef struct DioHopOptions {
    DioOptionsHeader header;

    // In metres.
    float height;
} DioHopOptions;
DioHopOptions dio_hop_options(void);
```

[Defaults and ranges](../options.md#diohopoptions)

### `dio_hop`

Like `dio_walk`, to \\<place>.

```c
void dio_hop(DioApp *app, float seconds);
```
"""


class ReferenceTest(SandboxTest):
    def setUp(self):
        super().setUp()
        self.write("include/diorama/node.h", HEADER)
        self.assertEqual(self.generate(), (0, ""))

    def generate(self, *flags):
        done = self.run_script("api_reference.py", "--root", self.root, *flags)
        return done.returncode, done.stdout

    def test_a_header_becomes_a_section(self):
        self.assertIn(SECTION, (self.root / "docs/api/nodes.md").read_text())
        self.assertEqual(self.generate("--check"), (0, ""))

    def test_a_changed_comment_makes_it_stale(self):
        self.write("include/diorama/node.h", HEADER.replace("metres", "feet"))
        self.assertEqual(self.generate("--check"),
                         (1, "docs/api/nodes.md is out of date; run scripts/regenerate.sh\n"))

    def test_a_header_needs_a_topic(self):
        self.write("include/diorama/weather.h", "// Rain.\n")
        status, output = self.generate()
        self.assertEqual(status, 1)
        self.assertIn("weather.h is on no page", output)
