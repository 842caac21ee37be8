"""Prints each verdict of one build in a JSON report on a line, for FileCheck."""

import json
import sys

report, build = json.load(sys.stdin), int(sys.argv[1])
for stop in report["stops"]:
    place = f"{stop['view']} {stop['function']}:{stop['line']}"
    frame = stop["frames"][build]
    print(place, "frame", frame["verdict"], frame.get("text", ""))
    for value in stop["values"]:
        shown = value["shown"][build]
        print(
            f"{place} {value['name']}={value['expected']} {shown['verdict']}",
            shown.get("text", ""),
            shown.get("why", ""),
        )
