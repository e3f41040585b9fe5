"""Amounts of money in the table's own coins, and the setting that names those."""

import re
from decimal import Decimal
from functools import cache

from generator.language.typing_in import has_decimal_comma
from generator.reading.fields.base import ANY_KEY, AnyType, FieldType
from generator.reading.fields.figures import whole_number
from generator.reading.headers import values
from generator.reading.headers.flow import Typed
from generator.reading.headers.names import Glossary
from generator.reading.headers.nodes import Node
from generator.reading.headers.reader import Reader
from generator.reading.secrets.gate import Wording
from generator.rules.engine.clock import WEEK
from generator.rules.engine.log import Wage
from generator.rules.engine.terms import COINS, Coins, plural_of_coin

MOST_COINS = 20
_WORTH = range(1, 100_000_001)
_AMOUNT = r"([1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,3}|[0-9]{1,12})(?:\.([0-9]{1,6}))?"
_PERIOD = re.compile(r" ?(?:(?:\ba |\bper |\beach |/ ?)(day|week)|\b(dai|week)ly)$")


@cache
def _spellings(coins: Coins) -> tuple[dict[str, int], re.Pattern[str]]:
    """The worth of each way to type a coin, and the pattern of so many of one coin."""
    worths: dict[str, int] = {}
    for name, worth in coins.named:
        worths |= dict.fromkeys((f"{name.lower()}s", plural_of_coin(name).lower()), worth)
    worths |= {name.lower(): worth for name, worth in (*coins.named, *coins.others)}
    names = "|".join(map(re.escape, sorted(worths, key=len, reverse=True)))
    return worths, re.compile(rf"{_AMOUNT} ?({names})(?: pieces?|\.)?(?:(?:,? and | ?[,+] ?| )?(?=[0-9])|$)")


def _with_decimal_points(typed: str) -> str:
    """For a language with a decimal comma. "1,200" keeps its English meaning, and "1.200" could be either."""

    def plain(number: re.Match[str]) -> str:
        if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|[\d ]+(?:\.\d+)?", number[0]):
            return number[0]
        found = re.fullmatch(r"([1-9]\d{0,2}(?:[. ]\d{3})+|\d+)(?:,(\d+))?", number[0])
        if not found:
            return number[0]
        # A fourth decimal says that the point is no mark of thousands.
        return f"{re.sub('[. ]', '', found[1])}.{(found[2] or '').ljust(4, '0')}"

    return re.sub(r"(?a)\d(?:[., ]?\d)*", plain, typed)


def _in_smallest_coins(node: Node, typed: str, glossary: Glossary) -> int:
    coins = glossary.terms.coins
    main = plural_of_coin(coins.main)
    has_comma = has_decimal_comma(glossary.labels.language)
    text = _with_decimal_points(typed) if has_comma else typed
    if re.search(r"\b0,\d", text):
        raise node.refusal(f'"{typed}" has a comma where a fraction needs a point', f"Write it as 0.5 {main}.")
    if re.fullmatch(_AMOUNT, text):
        text = f"{text} {coins.main.lower()}"
    worths, one_coin = _spellings(coins)
    total = Decimal()
    at = 0
    while coin := one_coin.match(text, at):
        if len(coin[2] or "") == 3:
            remedy = "Write thousands with a comma or nothing: 1,200 or 1200."
            if has_comma:
                remedy = "Write thousands with a space or nothing, as 1 200 or 1200, and a fraction as 1,2."
            raise node.refusal(f'"{typed}" could be a fraction or thousands', remedy)
        total += Decimal(f"{re.sub('[, ]', '', coin[1])}.{coin[2] or 0}") * worths[coin[3]]
        at = coin.end()
    if not text or at < len(text):
        mixed = coins.text(coins.named[0][1] * 7 // 2)
        remedy = f"Write 12 {main}, {mixed}, 1,200 {main} or 2.5 {main}, with no sign."
        if has_comma:
            remedy = f"Write 12 {main}, {mixed}, 1200 {main} or 2,5 {main}, with no sign. A wage may end in `a day`."
        raise node.refusal(f'"{typed}" is not an amount of money', remedy)
    if total % 1:
        raise node.refusal(
            f'"{typed}" splits the smallest coin', f"Round it to whole {plural_of_coin(coins.smallest)}."
        )
    return int(total)


class Amount(FieldType[int]):
    help = "an amount of money"
    example = "3 gp 5 sp"

    def read(self, reader: Reader, node: Node) -> int:
        return _in_smallest_coins(node, reader.name(node).lower(), reader.glossary)

    def write(self, value: int, glossary: Glossary) -> Typed:
        return glossary.terms.money(value)


class Rate(FieldType[Wage]):
    help = "money a week or a day"
    example = "2 sp a day"

    def read(self, reader: Reader, node: Node) -> Wage:
        typed = reader.name(node).lower()
        each = _PERIOD.search(typed)
        daily = each and (each[1] or each[2]) != "week"
        amount = _in_smallest_coins(node, typed[: each.start()] if each else typed, reader.glossary)
        return Wage(amount, 1 if daily else WEEK)

    def write(self, value: Wage, glossary: Glossary) -> Typed:
        return f"{glossary.terms.money(value.copper)} a {'week' if value.days == WEEK else 'day'}"


class Coinage(FieldType[Coins]):
    help = "4e, 5e, or each coin with its worth in the smallest"
    example = "{crown: 240, penny: 1}"
    is_text = True

    def parts(self) -> dict[str, AnyType]:
        return {ANY_KEY: whole_number(_WORTH)}

    def read(self, reader: Reader, node: Node) -> Coins:
        if not node.fields:
            return values.choice(reader.gate.uncommented(node), COINS)
        if len(node.fields) > MOST_COINS:
            raise node.refusal(f"this names {len(node.fields):,} coins", f"The limit is {MOST_COINS}.")
        named: dict[str, int] = {}
        for coin in node.fields.values():
            name = reader.text(coin.key_as_value(), Wording.NAME)
            if not name or re.search("[0-9,+]", name) or name.lower() in map(str.lower, named):
                raise coin.refusal("each coin needs a name of its own, with no digit in it", "Rename this one.")
            named[name] = values.whole(reader.gate.uncommented(coin), _WORTH)
        if 1 not in named.values():
            raise node.refusal("no coin here is worth 1", f"Give each one's worth in the smallest: {self.example}.")
        return Coins(tuple(named.items()))

    def write(self, value: Coins, glossary: Glossary) -> Typed:
        known = (name for name, coins in COINS.items() if coins == value)
        return next(known, None) or {name: str(worth) for name, worth in value.named}
