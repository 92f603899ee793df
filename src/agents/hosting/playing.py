"""A question as a player sees it, and their reply as a run keeps it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from agents.arguments import brief
from agents.diagnostics import listed, misuse
from agents.history.run import Run
from agents.history.sentences import named
from agents.language.names import fold
from agents.scheduling.players import Answer, options_for
from agents.state.option import Option

#: An option, its index or its action's name; yes or no to an invitation; or None.
Reply = Option | int | str | bool | None
_MOST_LISTED = 12


@dataclass(frozen=True, repr=False)
class Prompt:
    """What a player is asked. An invitation's one option is the asker's."""

    #: `choice` or `invitation`.
    kind: str
    who: str
    t: int
    time: str
    options: list[Option]
    asker: str | None = None
    date: str | None = None

    @classmethod
    def of(cls, run: Run) -> Prompt | None:
        if not (question := run.agenda.question):
            return None
        state = run.state
        asker = question.invitation[0].who if question.invitation else None
        options = options_for(state, question)
        return cls(question.kind, question.who, state.now, state.time, options, asker, state.date)

    def read(self, reply: Reply) -> Answer | None:
        """Raises UsageError for a reply that is not one of those on offer."""
        if reply is None:
            return None
        is_truth = type(reply).__name__ in ("bool", "bool_")  # NumPy's too
        if self.kind == "invitation":
            if not (is_truth or reply in self.options):
                raise misuse(f"an invitation is answered with True or False, not {_typed(reply)}")
            return Answer(self.options[0].action, self.options[0].roles, bool(reply))
        found = [] if is_truth else self._matching(reply)
        if len(found) != 1:
            fault = "could be any of several of" if found else "is not one of"
            more = "…" if len(self.options) > _MOST_LISTED else ""
            hint = f"They are {listed(self._menu()[:_MOST_LISTED])}{more}."
            raise misuse(f"{_typed(reply)} {fault} {self.who}’s options", hint)
        return Answer(found[0].action, found[0].roles)

    def _matching(self, reply: object) -> list[Option]:
        if isinstance(reply, Option):  # by name, so that one from a fork or a save will do
            same = Answer(reply.action, reply.roles).names
            return [each for each in self.options if each.who == reply.who and same(each)]
        if isinstance(reply, str):
            return [each for each in self.options if fold(reply) in map(fold, _labels(each))]
        return [each for index, each in enumerate(self.options) if index == reply]

    def _menu(self) -> list[str]:
        return [f"[{index}] {_labels(each)[1]}" for index, each in enumerate(self.options)]

    def to_json(self) -> dict[str, Any]:
        options = [{"action": o.action, "roles": o.roles, "place": o.place} for o in self.options]
        found = vars(self) | {"options": options}
        return {key: value for key, value in found.items() if key != "date" or value}

    def __repr__(self) -> str:
        when = f"{self.date}, {self.time}" if self.date else self.time
        if self.asker:
            return f"{when}  {self.asker} invites {self.who}: {self.options[0].action}"
        return "\n  ".join([f"{when}  What will {self.who} do?", *self._menu()])


def _typed(reply: Reply) -> str:
    return brief(reply) if isinstance(reply, int) else repr(reply)


def _labels(option: Option) -> tuple[str, str]:
    return option.action, named(option.action, option.roles)
