from agents.telling.timeline import Timeline

WORLD = """
places: {home: , mill: }
paths: {home: {mill: 10 min}}
characters: {Ann: }
actions:
  grind: {hours: 06:00..07:00, goal: {at: mill, takes: 2 h}}
events:
  bell: {at: 07:00, effects: interrupt Ann}
"""


def shape(spans):
    return [(span.kind, span.start, span.end, span.outcome) for span in spans]


def test_spans_follow_one_another(lived):
    run = lived(WORLD, 1.4)
    assert shape(Timeline(run.world, run.events).lanes["Ann", "body"]) == [
        ("travel", 0, 600, "arrived"),
        ("start", 600, 3600, "interrupted"),
        ("idle", 3600, 5400, "finished"),
    ]


def test_a_timeline_grows_with_its_events(lived):
    run = lived(WORLD, 1.4)
    timeline = Timeline(run.world, run.events[:2])
    assert shape(timeline.between("Ann", 600, 900)) == [("start", 600, None, "unfinished")]
    timeline.add(run.events[2:])
    assert [span.kind for span in timeline.between("Ann", 599, 3600)] == ["travel", "start"]


def test_an_order_that_fails_does_not_end_the_action_in_hand(lived):
    run = lived(
        """
        characters: {Ann: }
        actions:
          rest: {goal: {takes: 5 h}}
          echo: {locked: yes, goal: {takes: 1 h, costs: Ann must echo}}
        events: {bell: {at: 07:00, effects: Ann must echo}}
        """,
        2.5,
    )
    assert "thwarted" in [event.event for event in run.events]
    lane = Timeline(run.world, run.events).lanes["Ann", "body"]
    assert shape(lane)[1] == ("start", 3600, 7200, "finished")
