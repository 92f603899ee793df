"""The pygame example, with no screen."""

import gc
import runpy

import pytest

from tests.hosting.test_serve import EXAMPLES

pygame = pytest.importorskip("pygame")


@pytest.fixture
def example(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield runpy.run_path(str(EXAMPLES / "meadow.py"))
    pygame.quit()
    gc.unfreeze()


def live(meadow, seconds, heading=(0, 0)):
    for _ in range(seconds * 10):
        meadow.update(0.1, pygame.Vector2(heading))


def test_pip_eats_explores_fights_flees_and_learns_where_she_was_hurt(example):
    meadow, starts = example["Meadow"](), []
    meadow.sim.on(lambda event: event.event == "start" and starts.append(event))
    live(meadow, 300)
    assert {"forage", "explore", "fight", "flee"} <= {event.action for event in starts}
    dread = {name: meadow.sim.state.value(f"Pip.dread({name})") for name in example["PLACES"]}
    assert (dread["brambles"] > 0, dread["orchard"]) == (True, 0)
    assert "brambles" not in [event.place for event in starts[-10:]]


def test_a_gift_is_given_only_at_hand_and_only_once(example):
    meadow = example["Meadow"]()
    live(meadow, 1)
    meadow.give("stick")
    live(meadow, 1)
    assert meadow.sim.state.value("stick.holder") == "Pip"
    meadow.give("stick")
    assert meadow.news.startswith("You cannot")
    live(meadow, 3, heading=(1, -1))
    meadow.give("cake")
    live(meadow, 1)
    assert meadow.sim.state.value("cake.holder") == "You"


def test_its_loop_draws_and_quits(example, monkeypatch):
    frames = [
        [],
        [pygame.event.Event(pygame.KEYDOWN, key=pygame.K_1)],
        [pygame.event.Event(pygame.QUIT)],
    ]
    monkeypatch.setattr(pygame.event, "get", lambda: frames.pop(0))
    example["main"]()
    assert pygame.display.get_surface().get_at((790, 490)) == pygame.Color("gray15")
