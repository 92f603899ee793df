"""Why someone cannot go to an occasion, or leave one."""

from __future__ import annotations

from agents.deciding.scoring import score
from agents.engine.evaluate import occasions_of
from agents.engine.state import State
from agents.explaining.decision import Blocker
from agents.explaining.naming import naming
from agents.language.symbols import show_number
from agents.model.action import WORTH_ATTENDING, Action
from agents.state.option import Option


def untimely(state: State, option: Option) -> Blocker:
    """For the means that it be time to set out."""
    occasions, me = state.world.derived(occasions_of), state.people[option.who]
    names, show = naming(state.world), state.world.calendar.show
    arrival = state.now + option.journey
    obstacle = occasions.obstacle(state, me, option.name, option.journey)
    gathering = occasions.coming(state, option.name, arrival)
    soonest = occasions.coming(state, option.name, state.now)
    if gathering is None:
        message = f"it would be over when {names(me.name)} came" if soonest else "it is over"
    elif soonest and soonest != gathering:
        message = f"it would be over when {names(me.name)} came, at {show(arrival)}"
    elif obstacle == "early":
        message = f"it is not until {show(gathering.opens)}"
        if option.journey:
            message += f", so {names(me.name)} need not set out until "
            message += show(gathering.opens - option.journey)
    elif obstacle == "there":
        message = f"{names(me.name)} is there already"
    else:
        missing = occasions.kept_away(state, gathering)
        assert missing
        message = f"it needs {names(missing.name)}, who cannot be there"
    position, label = option.triplet.position, "its not being the time to go"
    return Blocker("untimely", option.action, position, message, label=label, may_pass=True)


def unscheduled(occasion: Action) -> Blocker:
    message, label = "it is not scheduled", "its not being scheduled"
    return Blocker("unscheduled", occasion.name, occasion.position, message, label=label)


def reluctant(state: State, option: Option) -> Blocker:
    action, least = option.triplet, show_number(WORTH_ATTENDING)
    gist = f"it takes a score above {least} to go"
    message = f"{gist}, and it scores {show_number(score(state, option))}"
    label = f"its scoring no more than {least}"
    return Blocker("reluctant", action.name, action.position, message, label=label, gist=gist)


def staying(state: State, option: Option) -> Blocker:
    stay, names = state.people[option.who].staying_at(state.now), naming(state.world)
    assert stay
    occasion, until = state.world.actions[stay.name[0]], state.world.calendar.show(stay.ends)
    at = names.place(occasion.name)
    message, label = f"{names(option.who)} is at {at}, until {until}", f"being at {at}"
    return Blocker("staying", occasion.name, occasion.position, message, label=label, may_pass=True)
