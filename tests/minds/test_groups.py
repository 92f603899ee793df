"""Groups go through those who are believed to be in them."""

from tests.minds.support import staged


def test_all_asks_only_of_those_who_are_thought_to_be_here():
    story = staged(
        """
        characters: {Ann: , Ben: {stats: {awake: 1}}, Cy: {place: study}}
        stats: {awake: 0}
        beliefs: {people: }
        actions: {sit: }
        """
    )
    assert story.state.value("thinks(all(p in people here where p.awake == 1))", "Ann")
    assert not story.state.value("thinks(all(p in people where p.awake == 1))", "Ann")
