from tests.worlds.reading import starts


def test_it_passes_a_strict_check(storyday):
    assert storyday("check", "heist", "--strict").status == 0


def test_every_step_is_taken_and_anyone_may_win(world, lived):
    stories = lived("heist", 1, 12)
    done = {event.action for story in stories for event in starts(story)}
    assert done == set(world("heist").actions) - {"get away with it"}
    assert {story.state.value("thief") for story in stories} == {"Vesper", "Brack", "Pym"}
