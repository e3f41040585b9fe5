"""Seeded headers of every shape, and text that YAML would take for something else."""

AWKWARD = [
    *('say "hi"', "it's", "'quoted'", "a: b", "a:", "Toll #3", "#first", "{paid}", "[one", "a, b", "one\ntwo", "a\tb"),
    *("🐍 eel", "bell\x07", "next\x85line", "a\u2028b", "a\xa0b", "a\ufeffb", "null", "~", "yes", "- item", "-5", "-"),
    *(
        "---",
        "a\n---\nb",
        "*star",
        "&amp",
        "!bang",
        "| bar",
        "> quote",
        "@at",
        "`tick`",
        "back\\slash",
        "? what",
        "1e3",
    ),
    *("a = b", "x=y", "-the pit", "--the end", "two  spaces", "% one", "long " * 30 + "end", "seen %% CANARY %%"),
]
NO_BREAK = ["place:\xa0Reedham"]
OTHER_KEYS = [
    ["title:   The Pit  # so far"],
    ["tags: [fen,", "  eels]"],
    ["aliases:", "- Pit", "- Hole"],
    ["summary: |", "  # no comment", "  - no item", "", "  # the last line"],
    ["mood: >-", "  folded", "  # text"],
    ['motto: "over', "  # two", '  - lines"'],
    ["weather:", "  rain: yes", "  # inner"],
    NO_BREAK,
    ["cover:"],
]
INVALID = ["banner: a: b: {{c"]
ITEMS = [
    ["- treasure: 5"],
    ["- {treasure: 6, for: 'a # b'}  # why"],
    ["-", "  treasure: 7"],
    ["-   treasure: 8", "    # between", "    for: Toll"],
    ["- treasure: 9", "  note: |", "    - no item", "", "    # no comment"],
    ["- treasure: 10", '  note: "over', "    - two", '    # lines"'],
    ["- {treasure: 11,", "   for: Eels}"],
    ["- treasure: 12", "  note: |+", "    kept", ""],
]
EMPTY = ["events:", "events: ~", "events: null  # none", "events: []", "events: [ ]  # none", 'events: ""', "Events:"]
BRACKETS = [
    ["events: [{treasure: 5}, {treasure: 6}]  # two"],
    ["events: [treasure: 5]"],
    ["events: [", "  {treasure: 5},  # first", "  {treasure: 6},  # second", "  ]"],
    ["events:  # below", "  [{treasure: 5},", "   {treasure: 6}  # last", "  ]"],
]


def _noise(rng, indent):
    return rng.choice([[], [], [""], ["# a comment: - [x"], [f"{indent}# - treasure: 1"]])


def _events(rng, own):
    shape = rng.random()
    if not own and shape < 0.15:
        return []
    if not own and shape < 0.3:
        return [rng.choice(EMPTY), *_noise(rng, "    ")]
    if not own and shape < 0.5:
        return rng.choice(BRACKETS)
    indent = rng.choice(["", " ", "  ", "    ", "\xa0\xa0"])
    items = rng.choices(ITEMS, k=rng.randint(0 if own else 1, 3))
    if own:
        items.insert(rng.randint(0, len(items)), own)
    lines = [rng.choice(["events:", "events:   # tonight"])]
    for item in items:
        lines += [*_noise(rng, indent), *(indent + line if line else "" for line in item)]
    return lines


def random_entry(rng, own=()):
    """An entry's bytes. `own` is the lines of an event that it must have."""
    line_end = rng.choice(["\n", "\n", "\r\n", "\r"])
    bom = rng.choice(["", "", "\ufeff"])
    story = rng.choice(["", f"{line_end}", f"{line_end}The story.", f"{line_end}One{line_end * 2}---{line_end}Two\n"])
    if not own and rng.random() < 0.08:
        return (bom + rng.choice(["", "We went in.", f"# In{line_end}We went.{line_end}"])).encode()
    blocks = [*rng.sample(OTHER_KEYS, rng.randint(0, 3)), _events(rng, own)]
    indent = rng.choice(["", "", "", "  "])
    if not indent and NO_BREAK not in blocks and rng.random() < 0.15:
        blocks.append(INVALID)
    rng.shuffle(blocks)
    lines = []
    for block in blocks:
        lines += [indent + line if line else "" for line in (*block, *_noise(rng, ""))]
    opening = rng.choice(["---", "---", "--- ", f"{line_end}---"])
    return (bom + line_end.join([opening, *lines, rng.choice(["---", "---", "..."])]) + story).encode()
