"""`diorama view` in a real window, judged by its title and by screenshots."""

import gltf
from desktop import PATIENCE, wait_for
from harness import BLUE, GREEN, RED, area
from viewing import LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON, WindowTest

# The window is 320x240. Through the slider's camera a metre is 30 pixels.
AT_REST = (145, 105, 175, 135)


def poses(color=gltf.RED):
    """A slider whose clips hold still, so that a screenshot tells which one is playing."""
    model = gltf.slider(color)
    model.document["animations"].clear()
    model.move("East", 0, 1, (2, 0, 0), start=(2, 0, 0))
    model.move("North", 0, 1, (0, 2, 0), start=(0, 2, 0))
    return model


def moved(bounds, dx, dy):
    return tuple(edge + step for edge, step in zip(bounds, (dx, dy, dx, dy)))


EAST, NORTH = moved(AT_REST, 60, 0), moved(AT_REST, 0, -60)


class ViewTest(WindowTest):
    def test_effects(self):
        self.open(self.save(poses()), "--camera", "Tripod", "--background", "lime", "--effects",
                  "shadows,sky")
        self.await_box(RED)
        self.assertEqual(area(self.window.picture(), GREEN), 0)
        self.assertNotIn("error", self.log.read_text())

    def test_the_built_in_scene_plays_its_first_clip_and_the_keys_are_told_once(self):
        self.open()
        self.await_title("island.glb - Idle")
        wait_for(lambda: len(set(self.window.picture().getdata())), lambda colors: colors > 500)
        self.window.close()
        self.viewer.wait(PATIENCE)
        self.assertEqual(self.log.read_text().count("Escape"), 1)

    def test_flags(self):
        self.open(self.save(poses()), "--clip", "North", "--camera", "Lens", "--background", "#0000ff",
                  "--set", "samples=1")
        self.await_title("model.gltf - North - camera Tripod")
        self.await_box_at(RED, NORTH)
        self.assertEqual(area(self.window.picture(), BLUE), 320 * 240 - 30 * 30)

    def test_a_wrong_file_clip_or_camera_fails(self):
        path = self.save(poses())
        for arguments in (["absent.glb"], [path, "--clip", "West"], [path, "--camera", "Crane"]):
            done = self.diorama("view", *arguments, env=self.desktop.environment, status=1)
            self.assertIn(arguments[-1], done.stderr)

    def test_a_limit_refuses_the_file(self):
        done = self.diorama("view", self.save(poses()), "--limit", "nodes=1",
                            env=self.desktop.environment, status=1)
        self.assertIn("the limit nodes=1 ", done.stderr)

    def test_dragging_orbits(self):
        self.open(self.save(gltf.cube()), "--camera", "front")
        self.await_colors(BLUE)
        self.window.drag(LEFT_BUTTON, -120, 0)  # half the window's height is a quarter turn
        self.await_colors(RED)
        self.window.drag(LEFT_BUTTON, 0, 135)  # which stops at the pole
        self.await_colors(GREEN)

    def test_panning_follows_the_pointer_and_f_frames_again(self):
        self.open(self.save(gltf.two_scenes()), "--camera", "front")
        framed = self.await_box(RED)
        self.window.drag(RIGHT_BUTTON, 30, 0)
        self.await_box_at(RED, moved(framed, 30, 0))
        self.window.drag(MIDDLE_BUTTON, -50, 4)
        self.await_box_at(RED, moved(framed, -20, 4))
        self.window.press("f")
        self.await_box_at(RED, framed)

    def test_the_clip_planes_follow_the_zoom(self):
        self.open(self.save(gltf.two_scenes()), "--camera", "front", "--set", "samples=1")
        framed = self.await_box(RED)
        half = (framed[2] - framed[0]) / 2 * 0.85 ** 20
        self.window.turn_wheel(-20)
        self.await_box_at(RED, (160 - half, 120 - half, 160 + half, 120 + half))
        self.window.turn_wheel(50)
        self.await_box_at(RED, (0, 0, 320, 240), slack=0)
        self.window.turn_wheel(-30)
        self.await_box_at(RED, framed)

    def test_keys_choose_a_clip(self):
        self.open(self.save(poses()), "--camera", "Tripod")
        for keys, clip, bounds in [
            ("Right", "North", NORTH), ("Right", "rest pose", AT_REST), ("Right", "East", EAST),
            ("Left Left", "North", NORTH), ("1", "East", EAST), ("0", "rest pose", AT_REST),
            ("2", "North", NORTH), ("9 Left", "East", EAST),
        ]:
            self.window.press(*keys.split())
            self.await_title(f"model.gltf - {clip} - camera Tripod")
            self.await_box_at(RED, bounds)

    def test_space_pauses_and_resumes(self):
        self.open(self.save(gltf.slider()), "--camera", "Tripod")
        self.await_box(RED, lambda seen: seen != AT_REST)
        self.window.press("space")
        self.await_title("model.gltf - Slide (paused) - camera Tripod")
        # A pan up shows that frames go on, while the clip, which moves along X, does not.
        self.window.drag(RIGHT_BUTTON, 0, -30)
        held = self.await_box(RED, lambda seen: abs(seen[1] - (AT_REST[1] - 30)) <= 1)
        for rise in (40, 50, 60):
            self.window.drag(RIGHT_BUTTON, 0, -10)
            seen = self.await_box(RED, lambda seen: abs(seen[1] - (AT_REST[1] - rise)) <= 1)
            self.assertEqual(seen[0], held[0])
        self.window.press("space")
        self.await_title("model.gltf - Slide")
        self.await_box(RED, lambda seen: seen[0] != held[0])

    def test_s_hides_and_shows_the_statistics(self):
        self.open(self.save(poses()), "--background", "#0000ff", "--stats")

        def await_panel(shown):
            def corners():
                picture = self.window.picture()
                return picture.getpixel((2, 2)), picture.getpixel((318, 2))

            wait_for(corners, lambda seen: seen[1] == BLUE and (seen[0] != BLUE) == shown)

        await_panel(True)
        for shown in (False, True):
            self.window.press("s")
            await_panel(shown)

    def test_c_cycles_the_cameras(self):
        model = poses()
        model.node(name="Crane", camera=model.camera("", 8), translation=(2, 0, 10))
        self.open(self.save(model))
        framed = self.await_box(RED)
        for title, bounds in [(" - camera Tripod", EAST), (" - camera Crane", AT_REST), ("", framed)]:
            self.window.press("c")
            self.await_title("model.gltf - East" + title)
            self.await_box_at(RED, bounds)

    def test_a_resized_window_is_filled_and_still_shows_everything(self):
        self.open(self.save(gltf.two_scenes()), "--camera", "front", "--background", "#0000ff")
        self.await_box(RED)
        self.window.resize(120, 400)
        self.await_box_at(BLUE, (0, 0, 120, 400), slack=0)
        left, top, right, bottom = self.await_box(RED, lambda seen: abs(seen[1] + seen[3] - 400) <= 1)
        self.assertTrue(0 < left < 30, left)
        self.assert_close((left + right, right - left), (120, bottom - top), 1)

    def test_a_dropped_file_replaces_the_model(self):
        self.open(self.save(gltf.two_scenes()), "--set", "scene=Second")
        self.await_colors(GREEN)
        self.window.drop(self.save(poses(gltf.BLUE), "a new one.gltf"))
        self.await_title("a new one.gltf - East")
        self.await_colors(BLUE)

    def test_a_bad_drop_shows_its_error_and_keeps_the_model(self):
        path = self.save(poses())
        self.open(path, "--camera", "Tripod")
        path.write_text("{ half written")
        for bad in (path, self.folder / "absent.glb", self.folder):
            self.window.drop(bad)
            wait_for(self.window.title, lambda title: title.startswith(f"Error: {bad}:"))
            self.assertIn(f"error: {bad}:", self.log.read_text())
        self.window.press("2")
        self.await_title("model.gltf - North - camera Tripod")
        self.await_box_at(RED, NORTH)

    def test_a_saved_file_shows_by_itself_with_the_same_clip_and_camera(self):
        path = self.save(poses())
        self.open(path, "--clip", "North", "--camera", "Tripod")
        self.await_box_at(RED, NORTH)
        path.write_text("{ half written")
        wait_for(self.log.read_text, lambda text: "the last good version" in text)
        self.save(poses(gltf.GREEN))
        self.await_box_at(GREEN, NORTH)
        self.window.press("1")
        self.await_title("model.gltf - East - camera Tripod")

    def test_the_same_file_is_read_again_and_keeps_the_clip_and_the_view(self):
        self.open(self.save(poses()), "--clip", "North", "--camera", "Tripod")
        self.await_box_at(RED, NORTH)
        self.window.drop(self.save(poses(gltf.GREEN)))
        self.await_box_at(GREEN, NORTH)
        self.window.drag(RIGHT_BUTTON, 20, 0)
        self.await_box_at(GREEN, moved(NORTH, 20, 0))
        self.window.drop(self.save(poses(gltf.BLUE)))
        self.await_box_at(BLUE, moved(NORTH, 20, 0))
        self.await_colors(BLUE)
