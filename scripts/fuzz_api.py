"""Runs schemathesis on a scratch server, looking for server errors. Options go to it.

scripts/install fuzz && .venv/bin/python -m scripts.fuzz_api --max-examples 200
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.server import HOST_KEY, serving
from tests.support.table import Table, strike


def main():
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        gm = Table(server.client)
        gm.add("Ogre", [1, 1], hp=99, ac=10, strikes=[strike()])
        gm.add("Hero", [2, 1], hp=99, ac=10, side="party")
        # Real ids take it past the 404s. Deleting the table would hide every other route, so that goes last.
        ids = f'[parameters]\ntable_id = "{gm.made["id"]}"\nencounter_id = "{gm.encounter["id"]}"\nentry_id = "odo"\n'
        Path(folder, "schemathesis.toml").write_text(ids)
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json", *sys.argv[1:]]
        command += ["--checks=not_a_server_error", f"--header=authorization: Bearer {HOST_KEY}"]
        runs = [subprocess.run([*command, f"--{each}-method=PATCH"], cwd=folder) for each in ("exclude", "include")]
        print(server.output.read_text())
    sys.exit(max(run.returncode for run in runs))


if __name__ == "__main__":
    main()
