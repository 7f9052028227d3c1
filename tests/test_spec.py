import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyground.errors import SpecError
from plyground.spec import Cells, Choice, Number, parse_spec

KINDS = {
    "toy": (
        Number("size", 9, 5, 19),
        Number("komi", None, -10, 10, whole=False),
        Choice("plain", False, (False, True)),
        Choice("rules", "old", ("old", "new")),
        Cells("blocked"),
    ),
    "bare": (),
}


def parse(text):
    return parse_spec(text, KINDS, "game")


def test_keys_that_are_not_given_have_their_defaults():
    values = {"size": 5, "komi": None, "plain": True, "rules": "old", "blocked": ""}
    assert parse("toy:size=5,plain=true").values == values


@pytest.mark.parametrize(
    ("text", "shortest"),
    [
        ("toy:", "toy"),
        ("toy:size=9,rules=old", "toy"),
        (" TOY : Rules = NEW , size=7, ", "toy:size=7,rules=new"),
        ("toy:komi=3.0", "toy:komi=3"),
        ("toy:komi=-0.5,blocked=C2 + d4", "toy:komi=-0.5,blocked=c2+d4"),
    ],
)
def test_a_spec_is_written_in_its_shortest_form(text, shortest):
    assert str(parse(text)) == shortest


def test_replace_leaves_the_original():
    spec = parse("toy")
    assert (str(spec.replace(size=7)), str(spec)) == ("toy:size=7", "toy")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chess", "unknown game 'chess'; choose from toy, bare"),
        ("toy:rows=3", "toy has no key 'rows'; choose from size, komi, plain, rules, blocked"),
        ("bare:size=3", "bare has no key 'size'; it takes none"),
        ("toy:size", "toy: size needs a value, written size=VALUE"),
        ("toy:size=5,size=5", "toy: size is given twice"),
        ("toy:size=4", "toy: size must be a whole number from 5 to 19, not '4'"),
        ("toy:size=5.5", "toy: size must be a whole number from 5 to 19, not '5.5'"),
        ("toy:komi=nan", "toy: komi must be a number from -10 to 10, not 'nan'"),
        ("toy:plain=yes", "toy: plain must be one of false, true, not 'yes'"),
        (None, "a game is named by a string, not by NoneType"),
    ],
)
def test_an_error_names_the_cause_and_what_is_valid(text, message):
    with pytest.raises(SpecError) as caught:
        parse(text)
    assert str(caught.value) == message


KEYS = st.sampled_from([option.key for option in KINDS["toy"]]) | st.text(max_size=3)
VALUES = st.integers(0, 20) | st.floats(-11, 11) | st.booleans() | st.text(max_size=4)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_text_round_trips_or_is_refused_in_one_line(pairs):
    try:
        spec = parse("toy:" + ",".join(f"{key}={value}" for key, value in pairs.items()))
    except SpecError as error:
        lines = str(error).splitlines()
    else:
        assert parse(str(spec)) == spec
        lines = [str(spec)]
    assert len(lines) == 1
