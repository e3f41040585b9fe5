"""Seeded English for the benchmark's stories, in a fantasy game's ordinary words.

It has "hidden", "keeper", "secret" and "master" as a story has them, since the search for secrets must get past those.
"""

import random
import re
from itertools import accumulate

WORDS = {
    "person": "guard, merchant, priest, goblin, innkeeper, captain, witch, ferryman, keeper, master, thief, baron, orc,"
    " ranger, smith, herald, cultist, knight, widow, beggar, scribe, bandit, druid, shopkeeper, abbot, troll, sailor,"
    " hermit, duchess, jailer, minstrel, alchemist, shepherd, assassin, giant, miller, apprentice, ghoul, envoy, hag,"
    " gatekeeper, paladin, smuggler, oracle, kobold, steward, pilgrim, sergeant, necromancer, referee, midwife, spy",
    "thing": "door, sword, map, letter, key, lantern, chest, rope, altar, wagon, ring, shield, barrel, scroll, statue,"
    " boat, cloak, ledger, skull, potion, banner, mirror, amulet, ladder, coffin, bell, dagger, crown, kettle, idol,"
    " helmet, saddle, candle, tapestry, lever, gauntlet, chalice, anvil, crossbow, parchment, brazier, casket, horn,"
    " throne, portcullis, satchel, wand, sarcophagus, compass, fishing net, cauldron, talisman, grimoire, manacle",
    "place": "road, bridge, tower, marsh, cellar, market, crypt, forest, gate, river, temple, tavern, mine, harbour,"
    " ruin, stair, chapel, orchard, barrow, library, ford, camp, mill, ravine, courtyard, dungeon, sewer, meadow,"
    " lighthouse, quarry, stable, monastery, glacier, causeway, armoury, graveyard, vineyard, watchtower, cavern",
    "adjective": "old, dark, broken, small, cold, hidden, ancient, narrow, wet, silent, secret, heavy, strange, burnt,"
    " rusty, empty, private, golden, bitter, crooked, ruined, pale, frozen, cursed, splendid, muddy, nervous, hollow,"
    " gleaming, forgotten, weary, enormous, wretched, sacred, tangled, reckless, shabby, venomous, gloomy, stubborn",
    "did": "found, opened, took, saw, searched, carried, followed, watched, lifted, dropped, stole, bought, examined,"
    " guarded, mended, buried, dragged, admired, described, smashed, recognised, abandoned, traded, unlocked, hurled,"
    " sketched, demanded, borrowed, concealed, polished, ignored, seized, offered, measured, blessed, mastered",
    "do": "find, open, take, search, carry, follow, watch, steal, buy, examine, guard, mend, bury, return, destroy,"
    " sell, protect, recover, deliver, replace, identify, purify, smuggle, inspect, surrender, repair, forget",
    "went": "walked, ran, rode, crept, climbed, hurried, waded, stumbled, marched, limped, sailed, wandered, fled,"
    " crawled, charged, retreated, drifted, sneaked, trudged, galloped, tumbled, ventured, scrambled, descended",
    "how": "slowly, quietly, at last, carefully, again, without a word, in haste, gladly, by torchlight, warily, twice,"
    " with some trouble, reluctantly, at great cost, in secret, boldly, by mistake, grimly, against all advice",
    "when": "at dawn, that night, after supper, by noon, before the storm, on the third day, an hour later, at dusk,"
    " in the morning, after a short rest, during the second watch, when the rain stopped, towards midnight",
    "near": "in, near, behind, under, beside, beyond, above, past, through, across, towards, around, inside, below",
}
SENTENCES = (
    "<when>, <name> <did> the <adjective> <thing> <near> the <place>.",
    "the party <went> <near> the <adjective> <place>, where a <person> from <name> was waiting for them.",
    "<name> asked the <person> about the <thing>, but he would only say that it had come from <name>.",
    '"we must <do> the <thing> before the <person>s reach the <place>," said <name>.',
    "nobody knew who had left the <thing> <near> the <place>, or why it was so <adjective>.",
    "<name> and <name> <went> <how> <near> the <place> while the others <did> the <thing>s.",
    "there were two <adjective> <person>s <near> the <place> of <name>, and neither of them looked friendly.",
    "it took most of an hour to <do> the <thing> (which was <adjective>, and very <adjective>).",
    "the <person>'s price was simple: they had to <do> her <thing> and bring it to <name>.",
    "would the <person> keep his word? <name> didn't think so, and <did> the <thing> <how>.",
    "<when> they <went> back to the <place> — tired, <adjective> and one <thing> short.",
    "the <person> of <name> <did> their <thing>s <how>, and warned them not to <do> anything <near> the <place>.",
)
NAMES = 6000
_SYLLABLES = [a + b + c for a in "bdfghklmnprstw" for b in "aeiou" for c in ("", "", "n", "r", "l", "th")]
_SLOT = re.compile(r"<(\w+)>")


class Writer:
    """Draws each kind of word at Zipf frequencies. Made-up names give the search index a real one's long tail."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.words = {kind: listed.split(", ") for kind, listed in WORDS.items()}
        self.words["name"] = ["".join(rng.choices(_SYLLABLES, k=rng.randint(2, 3))).title() for _ in range(NAMES)]
        self.weights = list(accumulate(1 / rank for rank in range(1, NAMES + 1)))

    def word(self, kind: str) -> str:
        words = self.words[kind]
        return self.rng.choices(words, cum_weights=self.weights[: len(words)])[0]

    def fill(self, pattern: str) -> str:
        text = _SLOT.sub(lambda slot: self.word(slot[1]), pattern)
        return re.sub("[a-zA-Z]", lambda letter: letter[0].upper(), text, count=1)

    def sentence(self, link: str = "") -> str:
        """With some emphasis, and with a link to the page that is named, which is written as {{name}}."""
        pattern = self.rng.choice(SENTENCES)
        if self.rng.random() < 0.2:
            pattern = pattern.replace("<thing>", self.rng.choice(("*<thing>*", "**<thing>**")), 1)
        text = self.fill(pattern)
        return f"{text[:-1]}, thought {{{{{link}}}}}." if link else text

    def paragraph(self, names: list[str]) -> str:
        links = [self.rng.choice(names) if self.rng.random() < 0.12 else "" for _ in range(self.rng.randint(4, 7))]
        return " ".join(map(self.sentence, links))

    def story(self, length: int, names: list[str]) -> str:
        """About `length` words of paragraphs, with headings and a list."""
        blocks: list[str] = []
        while sum(len(block.split()) for block in blocks) < length - 40:
            if len(blocks) % 6 == 5:
                blocks.append("## " + self.fill("the <adjective> <person> of the <place>"))
            elif len(blocks) == 8:
                blocks.append("\n".join("- " + self.fill("<name> <did> a <adjective> <thing>") for _ in range(4)))
            else:
                blocks.append(self.paragraph(names))
        return "\n\n".join(blocks) + "\n"

    def secret(self) -> str:
        """In one of the three commonest forms."""
        form = self.rng.choice(("%% {} %%", "> [!secret]\n> {}", "## DM notes\n\n{}"))
        return f"\n{form.format(self.sentence())}\n"
