"""Every fact is a frozen value."""

import pytest

from generator.rules import features
from generator.rules.company.roster import Died
from generator.rules.company.treasury import Cost
from generator.rules.engine.facts import Fact

FACTS = [kind for kind in Fact.__subclasses__() if kind.__module__.startswith(features.__package__)]
every_fact = pytest.mark.parametrize("kind", FACTS, ids=lambda kind: kind.__name__)


def sample(kind, first=0):
    return kind(*range(first, first + len(kind.__match_args__)))


def test_the_features_facts_are_found():
    assert len(FACTS) > 70


@every_fact
def test_a_fact_is_true_and_equals_only_its_own_kind_with_the_same_fields(kind):
    fact = sample(kind)
    assert fact
    assert [other for other in FACTS if sample(other) == fact] == [kind]
    assert fact in {sample(kind)}
    assert fact != tuple(range(len(kind.__match_args__)))
    assert (fact == sample(kind, first=1)) == (not kind.__match_args__)


@every_fact
def test_a_fact_cannot_be_changed(kind):
    for name in (*kind.__match_args__, "another"):
        with pytest.raises(AttributeError):
            setattr(sample(kind), name, 9)
        with pytest.raises(AttributeError):
            delattr(sample(kind), name)


def test_a_field_is_the_same_by_place_by_name_or_by_default():
    assert Cost(5) == Cost(5, "") == Cost(purse="", copper=5)
    match Cost(5):
        case Died():
            pytest.fail("another kind matched")
        case Cost(copper, purse):
            assert (copper, purse) == (5, "")
        case _:
            pytest.fail("its own kind did not match")
