"""Runs schemathesis on a scratch server, looking for server errors. Options go to it.

scripts/install fuzz && .venv/bin/python -m scripts.fuzz_api --max-examples 40

The requests fit the schema. `--mode negative` sends some that do not, and `--phases coverage` the values at its edges.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from app.storage.stocking import stock
from tests.support.features import Features
from tests.support.releases import release
from tests.support.server import serving
from tests.support.table import ok

_SAMPLES = 40


def _with_samples(schema, samples):
    """Steps and rules hold steps and rules, which schemathesis is very slow to unfold. It picks from these instead."""
    if isinstance(schema, list):
        return [_with_samples(each, samples) for each in schema]
    if not isinstance(schema, dict):
        return schema
    tag = schema.get("discriminator", {}).get("propertyName")
    return {"enum": samples[tag]} if tag in samples else {k: _with_samples(v, samples) for k, v in schema.items()}


def _one_for_each_type(document, path):
    """As one operation, all the types would share one allowance of cases. The hooks put the path right again."""
    operation = document["paths"].pop(path)["post"]
    union = operation["requestBody"]["content"]["application/json"]["schema"]
    for type, model in union["discriminator"]["mapping"].items():
        schema = document["components"]["schemas"][model.rpartition("/")[2]]
        body = {"required": True, "content": {"application/json": {"schema": schema}}}
        own = {"operationId": f"{path}/{type}", "requestBody": body}
        document["paths"][f"{path}/{type}"] = {"post": operation | own}


def for_fuzzing(document):
    features = Features(random.Random())
    samples = {"step": features.step, "kind": features.rule}
    document = _with_samples(document, {tag: [make(1) for _ in range(_SAMPLES)] for tag, make in samples.items()})
    for operations in document["paths"].values():
        for operation in operations.values():
            operation["responses"] = {"default": {"description": "Anything but a server error."}}
    for union in ("commands", "previews"):
        _one_for_each_type(document, f"/api/encounters/{{encounter_id}}/{union}")
    return document


def main():
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        (assets := Path(folder, "json-assets.zip")).write_bytes(release())
        stock(server.data, assets, lambda percent: None)
        Path(folder, "openapi.json").write_text(json.dumps(for_fuzzing(ok(server.client.get("/openapi.json")))))
        env = {"SCHEMATHESIS_HOOKS": "scripts.fuzz_api_hooks", "FUZZED_URL": server.url, "PYTHONPATH": str(Path.cwd())}
        command = [Path(sys.executable).with_name("schemathesis"), "run", "openapi.json", f"--url={server.url}"]
        command += ["--checks=not_a_server_error", "--phases=fuzzing", "--suppress-health-check=all", "--no-shrink"]
        run = subprocess.run(
            [*command, "--warnings=off", "--mode=positive", *sys.argv[1:]], cwd=folder, env=os.environ | env
        )
        print(server.output.read_text())
    sys.exit(run.returncode)


if __name__ == "__main__":
    main()
