import pytest

HUNGRY = "who: Ann\ngiven: hunger = 0.75\n"  # eat scores 0.75 × 1.3 = 0.975


@pytest.mark.parametrize(
    "expectation",
    [
        "can: [eat, greet, greet (Bob), GREET (cy)]",
        "cannot: [nap, greet (Ann)]",
        "scores: {eat: 0.975, wait: 0.3, greet (Bob): 0.1}",
        "scores: {greet: 0.2}",
        "scores: {eat: 1.0}",
        "scores: {eat: 0.97}",
        "scores: {eat: 0.98}",
        "chooses: eat",
        # 30 min on the way and 1 h at table: 0.75 + 0.15 − 0.5
        "then: [bread == 0, hunger == 0.4, place is kitchen, time == 07:30, Bob.hunger == 0.35]",
        "has: nap\nlacks: greet",
    ],
)
def test_what_is_so_passes(result, expectation):
    assert str(result(HUNGRY + expectation)) == ""


@pytest.mark.parametrize(
    ("expectation", "message"),
    [
        ("can: nap", "Ann should be able to: nap"),
        ("can: greet (Ann)", "roles cannot be filled that way"),
        ("cannot: greet", "should not be able to, but can: greet (Bob)"),
        ("scores: {eat: 0.976}", "eat should score 0.976, but scores 0.9750"),
        ("scores: {eat: 1.00}", "eat should score 1.00, but scores 0.975"),
        ("scores: {nap: 0.1}", "nap should score 0.1, but is impossible"),
        ("chooses: wait", "Ann should choose wait, but chose eat"),
        ("chooses: nothing", "Ann should choose nothing, but chose eat"),
        ("then: hunger > 0.5", "At day 1 07:30, hunger is 0.4."),
        ("has: greet", "after eat, Ann does not have: greet"),
        ("lacks: nap", "after eat, Ann has: nap"),
    ],
)
def test_what_is_not_so_fails_with_the_table_from_before_the_turn(result, expectation, message):
    failed = result(HUNGRY + expectation)
    (failure,) = failed.failures
    assert failure.problem.position.line == 6
    assert message in str(failed)
    assert "hunger 0.75 × 1.3 = 0.975" in str(failed)


def test_a_blocked_action_says_what_blocked_it(result):
    assert "hunger is 0.2" in result("who: Ann\nchooses: eat").failures[0].problem.hint


def test_every_failure_is_told_and_the_table_once(result):
    failed = result(HUNGRY + "can: nap\ncannot: eat\nscores: {wait: 9}")
    assert len(failed.failures) == 3
    assert str(failed).count("Ann chose: eat") == 1


def test_what_follows_a_wrong_choice_is_not_judged(result):
    assert len(result("who: Ann\nchooses: eat\nthen: bread == 0\nhas: nap").failures) == 1


def test_at_sets_the_clock_and_nothing_drifts_before_it(result):
    assert result("who: Ann\nat: day 3 12:00\nthen: [hunger == 0.3, day == 3]").passed


def test_choosing_nothing(result):
    assert result("who: Bob\ngiven: lose wait\nchooses: nothing\nlacks: wait").passed


def test_given_can_move_people_and_loop(result):
    given = "given: [move Bob to kitchen, {for each: p in people, do: p.hunger = 1}]"
    assert result(f"who: Ann\n{given}\ncannot: greet (Bob)\nthen: Cy.hunger == 1").passed


def test_the_only_character_need_not_be_named(result):
    assert result("chooses: toss", "coin.yaml").passed


def test_decision_at_lives_the_story(result):
    # Ann waits by the hour, and at 09:00 hunger is 0.5.
    assert result("who: Ann\ndecision at: 09:20\nscores: {eat: 0.65}\nthen: bread == 0").passed
    failed = result("who: Ann\ndecision at: 09:20\nseed: 4\ngiven: bread = 0\nchooses: eat")
    command = 'storyday play inn.yaml --seed 4 --set "bread = 0" --at "day 1 09:00" --who Ann'
    assert failed.failures[0].command == command


def test_a_what_if_changes_the_lived_story(result):
    what_if = "what if: {at: 06:30, effect: Ann.hunger = 0.9}"
    assert result(f"who: Ann\ndecision at: 07:00\n{what_if}\nscores: {{eat: 1.235}}").passed


def test_a_decision_that_was_never_made_fails(result):
    assert "only 1" in str(result("who: Ann\ndecision at: 07:00\nwhich: 2\nchooses: wait"))


def test_actions_are_looked_for_on_their_own_channel(result):
    world = """
        characters: [Ann]
        actions:
          walk: {base: 1}
          hum: {base: 0.5, channel: voice}
    """
    assert result("chooses: hum\ncan: walk", world).passed
    assert not result("chooses: walk\ncannot: hum", world).passed


def test_a_fault_fails_the_test_at_its_line_in_the_world(result):
    world = "facts: {n: 0}\ncharacters: [Ann]\nactions:\n  think: {base: 1 / n}\n"
    (failure,) = result("chooses: think", world).failures
    assert str(failure.problem).startswith("own.yaml:4:")
    assert "division by zero" in failure.problem.message
