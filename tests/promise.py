"""Holds a frozen campaign against what an earlier release made of it."""

import json
import re

from generator.build import make


def holds(now, then):
    """Whether a JSON value still has all that it had. Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_unchanged(record):
    """Builds the campaign that lies beside a recorded JSON file, and compares the two."""
    then = json.loads(record.read_text(encoding="utf-8"))
    built = make(record.parent, None)
    site = built.site.draw()
    # A later release may warn of more, as the changelog says.
    assert {warning.kind for warning in built.warnings} <= {"unlikely total"}, built.warnings
    assert holds(json.loads(site["state.json"]), then["state"]), site["state.json"]
    assert holds(json.loads(site["results.json"]), then["results"]), site["results.json"]
    lost = set(then["addresses"]) - site.keys()
    assert not lost, lost
    feed_ids = re.findall("<id>(.*?)</id>", site["feed.xml"].decode())
    assert feed_ids == then["feed_ids"], feed_ids
    for name, content in site.items():
        data = content if isinstance(content, bytes) else content.read_bytes()
        assert b"CANARY" not in data, name
