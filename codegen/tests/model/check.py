"""Holds each `model` folder to its schema, and to what the manual promises of it.

usage: check.py GENERATOR FOLDER...
"""

import ctypes
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema

Json = dict[str, Any]

NAMING_A_MEMBER = ["item_lens", "typed_by", "total_of", "data_of", "tagged_by", "destroys"]
NAMING_AN_ITEM = ["c_name", "result", "when", "on_null", "invalid", "base", "tag", "retain", "release", "query"]
NAMING_AN_ITEM += ["len_from", "until_nul"]


def objects(value: Any) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from objects(inner)


def check_schema(model: Json, schema: Json) -> None:
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    validator.validate(model)
    assert not validator.is_valid({**model, "format": 2})
    assert not validator.is_valid({**model, "types": [{**model["types"][0], "kind": "class"}]})
    described = {key for each in objects(schema) for key in each.get("properties", {})}
    used = {key for each in objects(model) for key in each}
    assert used <= described, used - described


def check_names(model: Json) -> None:
    sections = ["types", "constants", "variables", "functions", "presets", "macros"]
    items = [item for section in sections for item in model[section]]
    items += [value for definition in model["types"] for value in definition.get("values", [])]
    c_names = {item["c_name"] for item in items}
    assert len(c_names) == len(items)
    for each in objects(items):
        for key in NAMING_AN_ITEM:
            assert key not in each or each[key] in c_names, (key, each)
    for owner in model["functions"] + [each for each in model["types"] if each["kind"] != "union"]:
        members = owner.get("params", owner.get("fields", []))
        names = {member["name"] for member in members}
        for each in objects([members, owner.get("rules", [])]):
            assert each.get("kind") != "member" or each["name"] in names, (owner["c_name"], each)
            assert all(each[key] in names for key in NAMING_A_MEMBER if key in each), (owner["c_name"], each)


def check_layouts(model: Json, bindings: str) -> None:
    """ctypes lays the types out by itself, from their fields alone."""
    module: Json = {}
    exec(bindings, module)
    for definition in model["types"]:
        if definition.get("align", 32) > 16:
            continue
        ty = module.get(definition["c_name"]) or module[definition["c_name"] + "_"]
        assert (ctypes.sizeof(ty), ctypes.alignment(ty)) == (definition["size"], definition["align"]), definition
        for field in definition.get("fields", []):
            if field["name"] in dict(ty._fields_):
                assert getattr(ty, field["name"]).offset == field["offset"], (definition["c_name"], field)


def main() -> None:
    generator, *folders = sys.argv[1:]
    for folder in map(Path, folders):
        print(folder)
        model = json.loads((folder / "api.json").read_text(encoding="utf-8"))
        check_schema(model, json.loads((folder / model["$schema"]).read_text(encoding="utf-8")))
        check_names(model)
        check_layouts(model, subprocess.check_output([sys.executable, generator, folder / "api.json"], text=True))


main()
