"""The effect editor."""

import json
import os
import re
from pathlib import Path

import gltf
from desktop import wait_for
from harness import GREEN, RED, area, box
from studio_harness import StudioTest

# One particle that stands at the origin for 2 s.
LONER = {"name": "loner", "loop": False, "rate": 0, "bursts": [{"count": 1}], "speed": 0, "lifetime": 2}


class EffectTest(StudioTest):
    def write(self, *emitters, name="fx.diofx", **settings):
        path = self.project / name
        draft = self.folder / "draft"
        draft.write_text(json.dumps({"version": 1, **settings, "emitters": emitters}))
        return draft.replace(path)

    def open(self, *emitters, **settings):
        self.file = self.write(*emitters, **settings)
        self.studio = self.start("--open", self.file)
        return self.studio

    def saved(self):
        """The emitters, once what has been edited is in the file."""
        wait_for(self.studio.window.title, lambda title: title.startswith("*"))
        self.studio.press("ctrl+s")
        wait_for(self.studio.window.title, lambda title: not title.startswith("*"))
        return json.loads(self.file.read_text())["emitters"]

    def find(self, words):
        self.studio.fill("find option", words)

    def wait_emitters(self, *names):
        wait_for(lambda: tuple(self.studio.names("emitter: ")), lambda seen: seen == names)

    def scrub(self, share):
        """Returns once a picture of that time is on the screen."""
        spot = self.studio.wait("track").at(share)
        self.studio.click(spot)
        self.studio.hover(spot)

    def wait_view(self, accept):
        return wait_for(lambda: self.studio.picture("view"), accept)

    def test_emitters_are_edited_refused_and_undone(self):
        studio = self.open({"name": "a", "rate": 10, "lifetime": 2}, is_2d=True)
        studio.click("Pause")
        self.scrub(0.5)
        studio.wait("particles: 20")
        studio.wait("counts: 40 1")
        studio.fill("field: rate", 25)
        studio.wait("particles: 50")
        studio.click("Duplicate")
        studio.wait("particles: 100")
        studio.fill("field: name", "a")
        self.assertIn("two emitters", wait_for(lambda: "".join(studio.names("refused: "))))
        self.wait_emitters("a", "a 2")
        studio.click("field: name")
        studio.type("b")
        studio.click("emitter: a")
        self.wait_emitters("a", "b")
        studio.drag("emitter: b", "emitter: a")
        self.wait_emitters("b", "a")
        studio.click("enabled: a")
        studio.wait("particles: 50")
        studio.click("Add")
        self.wait_emitters("b", "a", "emitter")
        self.assertEqual([(each["name"], each.get("enabled", True)) for each in self.saved()],
                         [("b", True), ("a", False), ("emitter", True)])
        studio.choose("emitter: b", "Delete")
        self.wait_emitters("a", "emitter")
        studio.press(*["ctrl+z"] * 7)
        self.wait_emitters("a")
        studio.wait("particles: 20")
        studio.press(*["ctrl+y"] * 3)
        self.wait_emitters("a", "b")
        studio.choose("Effect settings", "field: is_2d")
        studio.wait("Grid: *")
        self.saved()
        self.assertNotIn("is_2d", json.loads(self.file.read_text()))

    def test_options_hide_and_the_search_finds_every_one(self):
        studio = self.open({"name": "a", "rate": 0})
        studio.wait("field: facing")
        self.assertFalse(studio.names("field: trail") + studio.names("field: clip"))
        studio.choose("field: draw", "choice: trail")
        studio.wait("field: trail_time")
        self.assertFalse(studio.names("field: beam"))

        page = (Path(__file__).parents[2] / "docs/options.md").read_text()
        table = page.split("## DioEmitterOptions")[1].split("\n## ")[0]
        unseen = set(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE))
        self.assertGreater(len(unseen), 100)
        self.find("e")
        edge = studio.wait("options").at(0.05)

        def look_further():
            unseen.difference_update(name.split(": ")[-1] for name in studio.places())
            studio.scroll(edge, 4)
            studio.hover(edge)
            return unseen

        studio.wait("field: trail_time")
        wait_for(look_further, lambda left: not left)

    def test_a_pose_follows_the_playhead_on_either_clock(self):
        gltf.slider().save(self.project / "card.gltf")
        more = gltf.Gltf()
        more.move("Sink", more.square_node(gltf.GREEN, name="Card"), 2, (0, -0.4, 0))
        more.save(self.project / "more.gltf")
        studio = self.open(LONER | {"model": "card.gltf", "clip_speed": 0.1})
        studio.choose("Pause", "Grid")
        studio.wait("pose table: 0")

        def places_of_the_card():
            self.scrub(0.05)
            studio.wait("time: 0.1*")
            early = box(self.wait_view(lambda view: box(view, RED)), RED)
            self.scrub(0.8)
            late = box(self.wait_view(lambda view: box(view, RED)[0] > early[0] + 20), RED)
            self.scrub(0.05)
            self.wait_view(lambda view: box(view, RED) == early)
            return early, late

        by_world = places_of_the_card()
        studio.choose("field: clock", "choice: effect")
        self.assertEqual(places_of_the_card(), by_world)

        studio.choose("add: clip_files", "pick: clip_files[0]", "choice: more.gltf", "pick: clip")
        studio.wait("choice: Rise")
        studio.click("choice: more")  # a file's only clip takes the file's name
        emitter, = self.saved()
        self.assertEqual((emitter["clip"], emitter["clock"], emitter["clip_files"]),
                         ("more", "effect", ["more.dioprefab"]))

        # With the same size and time, so that no watcher need notice.
        card = self.project / "card.gltf"
        before = card.stat()
        os.utime(gltf.slider(gltf.GREEN).save(card), ns=(before.st_atime_ns, before.st_mtime_ns))
        studio.click("Reload Mesh")
        self.wait_view(lambda view: area(view, GREEN) and not area(view, RED))

    def test_pickers_and_a_one_shot_that_replays(self):
        gltf.skinned().save(self.project / "rig.gltf")
        (self.project / "bad.glsl").write_text("uniform nonsense;\n")
        (self.project / "green.glsl").write_text(
            "void surface(inout Surface s) { s.color = vec3(0.0, 1.0, 0.0); }\n")
        studio = self.open(LONER | {"lifetime": 0.5, "duration": 0.1})
        studio.wait("asset: rig.gltf")
        times = []
        wait_for(lambda: times.extend(map(float, studio.names("time: "))) or times != sorted(times))
        studio.click("Pause")
        self.scrub(0.5)
        studio.wait("particles: 1")

        studio.choose("field: draw", "choice: model")
        studio.wait("fault: *")
        studio.choose("pick: model", "choice: rig.gltf")
        studio.wait(f"pose table: {16 * 4 * 31}")
        self.wait_view(lambda view: area(view, RED))
        self.find("shader file")
        studio.choose("pick: material", "choice: bad.glsl")
        studio.wait("refused: *")
        studio.choose("pick: material", "choice: green.glsl")
        self.wait_view(lambda view: area(view, GREEN))
        emitter, = self.saved()
        self.assertEqual((emitter["material"], emitter["per_particle_phase"]), ("green.glsl", True))
        studio.choose("pick: material", "choice: None")
        self.wait_view(lambda view: area(view, RED))

    def test_changes_on_disk_are_taken_up_and_never_overwritten(self):
        self.file = self.write({"rate": "fast"})
        studio = self.studio = self.start("--open", self.file)
        self.assertIn("rate", wait_for(lambda: "".join(studio.names("fault: "))))
        self.write({"name": "mended"})
        self.wait_emitters("mended")
        studio.fill("field: name", "mine")
        self.wait_emitters("mine")
        theirs = self.write({"name": "theirs"}).read_text()
        studio.press("ctrl+s")
        studio.wait_status("was not saved")
        self.assertEqual(self.file.read_text(), theirs)
        studio.click("Load from Disk")
        self.wait_emitters("theirs")
        studio.press("ctrl+z")
        self.wait_emitters("mine")
        self.write({"name": "again"})
        studio.click("Overwrite")
        wait_for(self.file.read_text, lambda text: "mine" in text)
        self.file.unlink()
        studio.wait("Save It Again")
        studio.press("ctrl+w")
        studio.wait("Discard")

    def test_a_scene_never_shows_unsaved_edits(self):
        gltf.slider().save(self.project / "card.gltf")
        self.write(LONER | {"model": "card.gltf", "clip_speed": 0, "lifetime": 1000})
        (self.project / "yard.dioscene").write_text(json.dumps(
            {"version": 1, "items": [{"file": "fx.diofx"}]}))
        studio = self.start("--open", self.project / "yard.dioscene")
        self.studio = studio
        self.wait_view(lambda view: area(view, RED))
        studio.choose("asset: fx.diofx", "field: draw", "choice: none")
        self.wait_view(lambda view: not area(view, RED))
        studio.press("ctrl+w")
        studio.click("Discard")
        studio.wait_gone("tab: fx.diofx")
        self.wait_view(lambda view: area(view, RED))

    def test_a_swarm_of_any_size_is_framed_and_a_pack_asks_about_outsiders(self):
        giant = gltf.skinned()
        giant.square_node(gltf.RED, scale=(900, 900, 900))
        giant.document["materials"][-1]["doubleSided"] = True
        giant.save(self.project / "giant.gltf")
        gltf.slider().save(self.folder / "outsider.gltf")
        self.write({"model": "../outsider.gltf"})
        studio = self.studio = self.start()
        studio.choose("asset: giant.gltf", "Make a Swarm")
        studio.wait("tab: giant_swarm.diofx")
        view = self.wait_view(lambda view: 2000 < area(view, RED) < view.width * view.height / 3)
        left, _, right, _ = box(view, RED)
        self.assertTrue(left < view.width / 3 and right > 2 * view.width / 3, (left, right))

        pack = self.project / "packs/fx.diopack"
        studio.choose("asset: fx.diofx", "emitter: Emitter 1", "Export Pack", "Export")
        self.assertIn("outsider.gltf", wait_for(lambda: "".join(studio.names("packing: ")),
                                                lambda report: "outside the project" in report))
        self.assertFalse(pack.exists())
        studio.click("Include Them")
        studio.wait("packing: Exported packs/fx.diopack*")
        studio.click("Close")
        self.assertGreater(pack.stat().st_size, 0)
