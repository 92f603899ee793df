"""A sword in a locked chest, and short ways to ask about plans."""

from agents import steps
from agents.deciding.planning.planner import Plan, plan_for
from agents.state.option import Option
from tests.helpers import state_of

#: The key is 20 min from the hall and 25 from the vault. By it the sword costs 20 + 1 + 25 + 5 + 1.
ARMOURY = """
facts: {chest open: no}
stats: {honesty: 1}
motives: {ambition: 0.5}
places: [hall, vault, shed]
paths: {hall: {vault: 10 min}, shed: {hall: 20 min, vault: 25 min}}
things: {sword: {place: vault}, key: {place: shed}, broom: {place: hall}}
characters: [Ann]
actions:
  arm myself:
    motives: {ambition: 1}
    goal: {achieve: sword.holder is me, text: Ann wants it., effects: [ambition = 0, say Hers!]}
  pick up:
    step: only
    roles: {item: things}
    means: [item.holder is nobody, item is not sword or chest open]
    goal: {at: item.place, takes: 1 min, effects: item.holder = me}
  unlock:
    step: only
    means: key.holder is me
    goal: {at: vault, takes: 5 min, effects: chest open = yes}
  force the lock:
    step: only
    effort: 30 min + 5 h * honesty
    goal: {at: vault, takes: 30 min, effects: chest open = yes}
"""


def outlook(state, who="Ann"):
    objective = state.world.objectives[0]
    return plan_for(state, Option(who, objective, (), state.people[who].place, 0))


def planned(text, *given):
    """Ann's steps and their cost, or why there are none."""
    state = state_of(text)
    for effect in given:
        state.apply(effect)
    if not isinstance(plan := outlook(state), Plan):
        return plan.kind
    return [" ".join((name, *fillers)) for name, fillers in plan.names], plan.cost


def wanting(goal, actions, declared=""):
    """A world in which Ann has one objective, and each of ``actions`` is only a step."""
    lines = [f"  {name}: {{step: only, {keys}}}" for name, keys in actions.items()]
    cast = "" if "characters:" in declared else "characters: [Ann]\n"
    objective = f"  succeed: {{base: 1, who: Ann, goal: {{achieve: {goal}}}}}"
    return "\n".join([declared, f"{cast}actions:", objective, *lines, ""])


def inacted(state, option):
    outcome = steps.inact(state, option)
    steps.update_motives(state, outcome)
    steps.update_actions(state, outcome)
    return state
