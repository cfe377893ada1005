#!/usr/bin/env python3
"""Rewrite the simulated engine's tables of class members and enum items.

Usage: tools/engine-api/extract.py CREATOR_DOCS, a checkout of Roblox/creator-docs. Needs PyYAML.
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

ENGINE = Path(__file__).resolve().parents[2] / "runtime/src/main/resources/dev/saveproof/runtime/engine"
CREDIT = "# Names and types from Roblox's engine reference (Roblox/creator-docs, CC BY 4.0), by tools/engine-api.\n"
ALIASES = {"int": "number", "int64": "number", "float": "number", "double": "number", "bool": "boolean",
           "ContentId": "string", "Array": "table", "Dictionary": "table", "Map": "table", "List": "table",
           "Instances": "table", "Objects": "table"}


def pages(folder: Path) -> Iterator[dict[str, Any]]:
    for path in sorted(folder.glob("*.yaml")):
        yield yaml.load(path.read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def type_name(written: str) -> str:
    name = re.match(r"\w*", written)
    if written.endswith("?") or not name or not name[0]:
        return "nil"
    return ALIASES.get(name[0], name[0])


def members(page: dict[str, Any]) -> Iterator[str]:
    for kind, section in (("P", "properties"), ("M", "methods"), ("E", "events"), ("C", "callbacks")):
        for member in page[section] or []:
            name = re.split(r"[.:]", member["name"], maxsplit=1)[1]
            written = member.get("type") or (member.get("returns") or [{"type": ""}])[0]["type"]
            if " " not in name:
                yield f"{'Y' if 'Yields' in member['tags'] else kind}:{name}:{type_name(written)}"


def main() -> None:
    reference = Path(sys.argv[1], "content/en-us/reference/engine")
    classes = [" ".join([page["name"], (page["inherits"] or ["-"])[0], *members(page)])
               for page in pages(reference / "classes")]
    legend = "# class superclass kind:member:type...; Property, Method, Yielding method, Event, Callback\n"
    (ENGINE / "instance/classes.txt").write_text(CREDIT + legend + "\n".join(classes) + "\n")
    enums = [" ".join([page["name"], *(f"{item['name']}:{item['value']}" for item in page["items"] or [])])
             for page in pages(reference / "enums")]
    (ENGINE / "datatype/enums.txt").write_text(CREDIT + "# enum item:value...\n" + "\n".join(enums) + "\n")


main()
