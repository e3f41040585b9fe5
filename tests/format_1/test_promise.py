"""A campaign written for the first format opens whole, and gives what the first release gave. Never edit either."""

import json
import re
from pathlib import Path

from generator.build import make

HERE = Path(__file__).parent
THEN = json.loads((HERE / "first_release.json").read_text(encoding="utf-8"))


def holds(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_it_has_the_same_results_addresses_and_feed_ids():
    built = make(HERE, None)
    site = built.site.draw(search=False)
    assert not built.warnings
    assert holds(json.loads(site["state.json"]), THEN["state"])
    assert holds(json.loads(site["results.json"]), THEN["results"])
    assert set(THEN["addresses"]) <= site.keys()
    assert re.findall("<id>(.*?)</id>", site["feed.xml"].decode()) == THEN["feed_ids"]
    assert not any(b"CANARY" in content for content in site.values())
