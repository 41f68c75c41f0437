#!/usr/bin/python3
"""Check how many lines of the readers the tests ran, in a build with DIORAMA_COVERAGE.

    check_coverage.py BUILD_FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

FOLDERS = ("src/import", "src/asset")
LEAST_PERCENT = 90


def export(build: Path) -> Any:
    merged = build / "coverage.profdata"
    profiles = sorted((build / "profiles").glob("*.profraw"))
    subprocess.run(["llvm-profdata-14", "merge", "--failure-mode=all", "-o", merged, *profiles], check=True)
    command = ["llvm-cov-14", "export", "--summary-only", f"--instr-profile={merged}"]
    done = subprocess.run([*command, build / "libdiorama.so"], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def judge(report: Any) -> int:
    status = 0
    for folder in FOLDERS:
        files = [file for file in report["data"][0]["files"] if f"/{folder}/" in file["filename"]]
        lines = [file["summary"]["lines"] for file in files]
        covered, count = sum(each["covered"] for each in lines), sum(each["count"] for each in lines)
        percent = 100 * covered / max(count, 1)
        print(f"{folder}: {percent:.1f}% of {count} lines")
        if percent < LEAST_PERCENT:
            print(f"{folder}: that is under {LEAST_PERCENT}%; `llvm-cov-14 show` lists the lines")
            status = 1
    return status


def main(arguments: list[str]) -> int:
    if len(arguments) != 1:
        print(__doc__, file=sys.stderr)
        return 2
    return judge(export(Path(arguments[0])))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
