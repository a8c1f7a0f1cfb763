"""A generator of someone else's: it reads `model/api.json`, and prints a module of ctypes bindings.

usage: generate.py MODEL > bindings.py
"""

import json
import keyword
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def primitive(described: Json) -> str:
    bits = 8 * described["size"]
    return {
        "signed": f"ctypes.c_int{bits}",
        "unsigned": f"ctypes.c_uint{bits}",
        "float": "ctypes.c_float" if bits == 32 else "ctypes.c_double",
        "bool": "ctypes.c_bool",
        "char": "ctypes.c_char",
    }[described["class"]]


def spell(ty: Json) -> str:
    match ty:
        case {"kind": "void"}:
            return "None"
        case {"kind": "primitive", "name": name}:
            return f"_{name}"
        case {"kind": "named", "c_name": c_name}:
            return identifier(c_name)
        case {"kind": "pointer", "meaning": "string"}:
            return "ctypes.c_char_p"
        case {"kind": "pointer", "to": {"kind": "void"}}:
            return "ctypes.c_void_p"
        case {"kind": "pointer", "to": to}:
            return f"ctypes.POINTER({spell(to)})"
        case {"kind": "array", "of": of, "len": length}:
            return f"({spell(of)} * {length})"
    raise SystemExit(f"this generator has no form for the type {ty}")


def signature(function: Json) -> str:
    return ", ".join(spell(member["type"]) for member in [function["returns"], *function["params"]])


def fields(record: Json) -> list[str]:
    if record.get("opaque") or "min_align" in record or any("bits" in field for field in record["fields"]):
        # ctypes cannot be trusted to lay these out, so they only get their room.
        unit = "ctypes.c_longdouble" if record["align"] >= 16 else f"ctypes.c_uint{8 * record['align']}"
        return [f"('room', {unit} * {record['size'] // min(record['align'], 16)})"]
    return [f"({field['name']!r}, {spell(field['type'])})" for field in record["fields"]]


def define(definition: Json) -> Iterator[str]:
    name = identifier(definition["c_name"])
    match definition["kind"]:
        case "alias":
            yield f"{name} = {spell(definition['type'])}"
        case "handle":
            yield f"class {name}(ctypes.c_void_p): pass"
        case "enum" | "flags":
            yield f"{name} = _{definition['repr']}"
            yield from (f"{identifier(value['c_name'])} = {value['value']}" for value in definition["values"])
        case "struct" | "union":
            if definition.get("packed"):
                yield f"{name}._pack_ = 1"
            if "size" in definition:
                yield f"{name}._fields_ = [{', '.join(fields(definition))}]"
        case "callback":
            yield f"{name} = ctypes.CFUNCTYPE({signature(definition)})"
        case kind:
            raise SystemExit(f"this generator has no form for `{name}`, which is a {kind}")


def module(model: Json) -> Iterator[str]:
    yield "import ctypes"
    yield from (f"_{each['name']} = {primitive(each)}" for each in model["primitives"])
    # A pointer may name a struct or a union that comes later. Everything else is in order.
    for definition in model["types"]:
        if definition["kind"] in ("struct", "union"):
            base = "Structure" if definition["kind"] == "struct" else "Union"
            yield f"class {identifier(definition['c_name'])}(ctypes.{base}): pass"
    for definition in model["types"]:
        yield from define(definition)
    yield from (f"{identifier(constant['c_name'])} = {constant['value']!r}" for constant in model["constants"])

    yield f"def load(path={model['library']!r}):"
    yield "    library = ctypes.CDLL(path)"
    for function in model["functions"]:
        yield f"    if function := getattr(library, {function['c_name']!r}, None):"
        yield f"        function.restype, *function.argtypes = [{signature(function)}]"
    yield "    return library"


def main() -> None:
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    model = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    if model["format"] != 1:
        raise SystemExit(f"this generator reads format 1, not {model['format']}")
    print("\n".join(module(model)))


if __name__ == "__main__":
    main()
