"""Calls a host's `f(state, option)`, which reads and changes the state through its public calls."""

from __future__ import annotations

from agents.clock import to_seconds
from agents.engine.answers import LISTENER
from agents.engine.faults import host_failed
from agents.language.symbols import YES_NO, Value
from agents.language.tree import StateCall
from agents.state.data import Caller, StateData
from agents.state.option import Option
from agents.state.person import Person


def call_host(
    state: StateData,
    me: Person | None,
    call: StateCall,
    arguments: tuple[Value, ...],
    is_effect: bool = False,
    evaluator: object = None,
) -> Value:
    """With an ``evaluator``, that one sees whatever the callable asks for and applies."""
    here, travel, *bound = arguments
    option = None
    if me and call.action:
        action = state.world.action(call.action)
        fillers = tuple(bound[: len(action.roles)])
        option = Option(me.name, action, fillers, here, to_seconds(travel))
    outer = state.caller, state.locked
    state.caller, state.locked = Caller(call, me, arguments, evaluator), not is_effect
    try:
        answer: Value = call.function(state, option)
        if is_effect:
            return None
        answer = bool(answer) if call.type == YES_NO else float(answer + 0.0)
    except Exception as error:
        raise host_failed(state, me, call, error) from error
    finally:
        state.caller, state.locked = outer
    if listen := LISTENER.get():
        listen(call, me.name if me else None, arguments, answer)
    return answer
