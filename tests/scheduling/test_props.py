"""Things, secrets, crowds and private places."""

from tests.helpers import lived, state_of

HOUSE = """
    places: {hall: , bedrooms: {private: yes}}
    types: {servant: {pronouns: she, motives: {duty: 1}}}
    motives: {duty: 0}
    characters: {Ann: , Bob: , maid: {like: servant, count: 2, place: bedrooms}}
    things: {key: {holder: Ann}, lamp: {place: bedrooms}}
    secrets: {the debt: {known by: Ann, text: the house is mortgaged}}
    actions:
      confide:
        roles: {friend: people here, news: secrets}
        means: [knows(news), not friend.knows(news)]
        goal: {text: $name tells $friend that $news., effects: friend learns news}
"""


def test_a_crowd_is_numbered_and_like_its_type():
    state = state_of(HOUSE)
    assert state.motives("maid 2") == {"duty": 1}
    assert state.value("count(p in people where p is servant)") == 2


def test_nobody_is_among_the_people_here_of_a_private_place():
    state = state_of(HOUSE)
    assert [state.value("count(people here)", who) for who in ("Ann", "maid 1")] == [1, 0]


def test_a_held_thing_is_wherever_its_holder_is():
    state = state_of(HOUSE)
    state.apply("move Ann to bedrooms")
    assert (state.value("key.place"), state.value("count(things here)", "Ann")) == ("bedrooms", 2)
    assert state.value("count(things here)", "maid 1") == 1


def test_a_thing_has_a_place_or_a_holder():
    state = state_of(HOUSE)
    state.apply("lamp.holder = Bob")
    state.apply("key.place = bedrooms")
    assert (state.value("lamp.place"), state.value("key.holder")) == ("hall", None)
    state.apply("lamp.holder = nobody")
    state.apply("move Bob to bedrooms")
    assert state.value("lamp.place") == "hall"


def test_one_who_leaves_takes_what_they_hold_and_brings_it_back():
    state = state_of(HOUSE)
    state.apply("Ann leaves")
    assert (state.value("key.place"), state.value("key.holder")) == (None, "Ann")
    state.apply("Ann enters")
    assert state.value("key.place") == "hall"


def test_who_learned_a_secret_from_whom_and_when_is_kept():
    day = lived(HOUSE, "08:00")
    cast = day.state.to_json()["characters"]
    assert day.events[0].text == "Ann tells Bob that the house is mortgaged."
    assert cast["Bob"]["knows"] == {"the debt": {"from": "Ann", "t": 1800, "time": "day 1 06:30"}}
    assert (cast["Ann"]["holds"], cast["maid 1"]["knows"]) == (["key"], {})


def test_state_tells_the_same_in_words(storyday, tmp_path):
    (path := tmp_path / "house.yaml").write_text(HOUSE)
    out = storyday("state", path, "--at", "07:00").out
    assert "the debt, from Ann, since day 1 06:30" in out
    assert "held by Ann" in out
