"""What has been released must keep working. Add to these lists; never take from them."""

import inspect
import operator
import re
from importlib import import_module
from pathlib import Path

import pytest
import yaml

import agents
from agents.loading.shipped import shipped_worlds

#: Each public callable, and the parameters it must go on taking, in this order.
CALLS = {
    "load": "path functions",
    "loads": "text functions name",
    "from_dict": "mapping functions",
    "check": "world days seed setup players",
    "sweep": "world seeds days seed ask vary setup jobs executor progress explain",
    "tune": "world want avoid days share most only runs seed setup jobs executor progress "
    "on_better",
    "steer": "world story days seed slack effort setup keep_until jobs executor progress",
    "load_tests": "path functions",
    "run_test": "test executor",
    "steps.initialise": "world seed at",
    "steps.preselect": "state who channel",
    "steps.motive": "state option",
    "steps.score": "state option",
    "steps.select": "state options",
    "steps.inact": "state choice",
    "steps.begin": "state choice",
    "steps.finish": "state choice",
    "steps.update_motives": "state outcome",
    "steps.update_actions": "state outcome",
    "State.apply": "effect who",
    "State.value": "expression who",
    "State.motives": "who",
    "State.stats": "who",
    "State.actions": "who",
    "State.knows": "who",
    "steps.wait": "state seconds",
    "steps.possible": "state option",
    "State.add_action": "name triplet to",
    "State.remove_action": "name who",
    "Simulation": "world seed setup players keep roaming journeys",
    "Simulation.options": "who",
    "Simulation.attempt": "who action roles",
    "Simulation.set": "values",
    "Simulation.move": "who place",
    "Simulation.arrive": "who",
    "Simulation.remove_thing": "name",
    "Simulation.add_action": "name triplet to",
    "Simulation.remove_action": "name who",
    "Simulation.spawn": "name like place called stats traits",
    "Simulation.add_thing": "name place called tags facts",
    "Simulation.answer": "reply",
    "Simulation.on": "callback",
    "Simulation.motives": "every",
    "Simulation.restore": "world text renamed actions",
    "Simulation.run": "days until seconds",
    "Simulation.apply": "effect who",
    "Simulation.reseed": "seed",
    "Simulation.fork": "at",
    "Simulation.state_at": "at",
    "Simulation.why": "who at channel",
    "Simulation.why_not": "who action at roles",
    "Simulation.causes": "who at channel depth",
    "Simulation.whereabouts": "who start end",
    "Simulation.highlights": "per_day",
    "Simulation.scenes": "most who",
    "Simulation.arc": "who other most",
    "Simulation.export": "path format who start end date overwrite most",
}
FLAGS = {
    "play": "at who seed set as",
    "serve": "as roaming journeys keep seed set",
    "run": "days from to who format output force date most seed set",
    "why": "at not role days causes channel seed set format",
    "state": "at seed set format",
    "whereabouts": "days from to who format seed set",
    "check": "strict days as seed set format",
    "show": "format",
    "new": "format kits",
    "test": "only jobs format",
    "sweep": "seeds days ask vary seed set jobs format",
    "schema": "output force",
    "phrases": "format",
    "tune": "want avoid days share most only runs apply seed set jobs format",
    "steer": "output force partial days slack effort keep-until seed set jobs format",
    "diff": "days seeds ask seed set jobs format",
    "scenes": "days from to most who format seed set",
    "arc": "days from to most format seed set",
    "sift": "days highlights all seed set format",
}
WORLDS = ("smallest", "dark-tower", "long-weekend", "village", "forager", "skirmish", "siege")


@pytest.mark.parametrize(("name", "promised"), CALLS.items())
def test_a_public_call_keeps_its_parameters(name, promised):
    parameters = inspect.signature(operator.attrgetter(name)(agents)).parameters
    assert [each for each in parameters if each in promised.split()] == promised.split()


@pytest.mark.parametrize(("command", "promised"), FLAGS.items())
def test_a_command_keeps_its_flags(storyday, command, promised):
    words = storyday(command, "--help").out.split()
    assert [flag for flag in promised.split() if f"--{flag}" not in words] == []


@pytest.mark.parametrize("module", [agents, agents.steps])
def test_every_public_name_exists(module):
    assert [name for name in module.__all__ if not hasattr(module, name)] == []


def test_the_public_names_are_those_that_the_manual_gives():
    """A name is public for good, so none may slip in, or out, unnoticed."""
    page = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
    types = re.findall(r"`([A-Z][a-z]\w+)[`(]", page)
    foreign = {"None", "True", "False", "DiGraph", "ValueError"}
    calls = {name.partition(".")[0] for name in CALLS}
    assert set(agents.__all__) == {*types, *calls} - foreign


@pytest.mark.parametrize("name", WORLDS)
def test_a_shipped_world_stays_as_released_but_for_comments(name):
    """Takes and story tests open it by name, and speak of its roles and set its values."""
    files = shipped_worlds()[name], Path(__file__).with_name("released") / f"{name}.yaml"
    now, released = (yaml.serialize(yaml.compose(file.read_bytes())) for file in files)
    assert now == released


def test_a_world_that_is_only_partly_utf_8_opens_with_a_warning_or_says_why_not(tmp_path):
    path, rest = tmp_path / "pasted.yaml", "characters: Zoë\nactions: nap".encode("cp1252")
    path.write_bytes("\ufeff".encode() + rest)
    world = agents.load(path)
    assert list(world.characters) == ["Zoë"]
    assert [warning.code for warning in world.warnings] == ["encoding"]
    path.write_bytes("# “Quoted”\n".encode() + rest)  # one of its bytes means nothing in 1252
    with pytest.raises(agents.WorldError, match="its encoding is not all"):
        agents.load(path)


def test_type_checkers_see_each_public_name_where_it_is():
    source = Path(agents.__file__).read_text("utf-8")
    homes = {name: home for home, name in re.findall(r"from (\S+) import (\w+) as \2\n", source)}
    assert sorted(homes) == agents.__all__
    for name, home in homes.items():
        assert getattr(agents, name) is getattr(import_module(home), name)
