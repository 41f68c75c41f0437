import contextlib
import importlib.util
import io
import unittest
from pathlib import Path

spec = importlib.util.spec_from_file_location("checker", Path(__file__).parents[1] / "check_coverage.py")
checker = importlib.util.module_from_spec(spec)
spec.loader.exec_module(checker)


def judge(*files):
    listed = [{"filename": f"/p/{name}", "summary": {"lines": {"covered": covered, "count": count}}}
              for name, covered, count in files]
    with contextlib.redirect_stdout(io.StringIO()):
        return checker.judge({"data": [{"files": listed}]})


class CheckCoverage(unittest.TestCase):
    def test_lines_are_summed_over_a_folder(self):
        self.assertEqual(judge(("src/import/a.c", 90, 90), ("src/import/b/c.c", 0, 10),
                               ("src/asset/d.c", 9, 10), ("src/core/e.c", 0, 99)), 0)

    def test_one_folder_does_not_make_up_for_the_other(self):
        self.assertEqual(judge(("src/import/a.c", 999, 999), ("src/asset/d.c", 89, 100)), 1)

    def test_a_folder_that_was_not_measured_fails(self):
        self.assertEqual(judge(("src/import/a.c", 10, 10)), 1)
