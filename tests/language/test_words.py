"""Numbers in words, plurals and articles."""

import pytest

from agents import Simulation, from_dict


def told(text, language="en"):
    actions = {"recite": {"goal": {"text": text}}}
    world = from_dict({"language": language, "characters": ["Ann"], "actions": actions})
    return Simulation(world).run(0.01)[0].text


@pytest.mark.parametrize(
    ("language", "number", "words"),
    [
        ("en", 101, "one hundred and one"),
        ("en-GB", -3, "minus three"),
        ("en", -0.5, "minus zero point five"),
        ("en", -101.25, "minus one hundred and one point two five"),
        ("en", -0.001, "zero"),
        ("fr", -0.5, "moins zéro virgule cinq"),
        ("fr-be", 70, "septante"),
        ("de-AT", 21, "einundzwanzig"),
        ("nb", 3, "tre"),
        ("fil", 3, "tatló"),
        ("ru", 21, "двадцать один"),
        ("ru", 0.5, "0.5"),
        ("pl", -2.5, "minus dwa przecinek pięć"),
        ("pt", -2.5, "-2.5"),  # in figures, rather than in the wrong gender
        ("fry", 21, "21"),  # Frisian, which is not French
    ],
)
def test_spelt(language, number, words):
    assert told(f"${{spelt({number})}}", language).replace(",", ".") == words


@pytest.mark.parametrize(
    "pair",
    [
        *("monarch/monarchs", "stomach/stomachs", "epoch/epochs", "arch/arches", "march/marches"),
        *("German/Germans", "shaman/shamans", "talisman/talismans", "ferryman/ferrymen"),
        *("woman/women", "omen/omens", "café/cafés", "virus/viruses", "gulf/gulfs"),
        *("passer-by/passers-by", "runner-up/runners-up", "cover-up/cover-ups"),
        *("court-martial/courts-martial", "sister-in-law/sisters-in-law"),
    ],
)
def test_plurals(pair):
    one, several = pair.split("/")
    assert told(f'${{plural(2, "{one}")}}') == f"2 {several}"


@pytest.mark.parametrize(
    "words",
    ["a U-boat", "a u-turn", "an umbrella", "an RSVP", "an SOS", "a NATO base", "an MI5 man"],
)
def test_articles(words):
    assert told(f'${{a("{words.partition(" ")[2]}")}}') == words
