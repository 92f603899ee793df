"""How each person stands at the end, where that is not how they began."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from agents.language.symbols import NUMBER, Owner, Value, Variable
from agents.telling.exports.plot.plot import Plot
from agents.telling.exports.plot.pronouns import Pronouncer
from agents.tools.scenes import standing
from agents.tools.scenes.changes import Change

_MOST_FEELINGS = 2


class _Turn(NamedTuple):
    size: float
    variable: Variable
    toward: str
    once: float
    last: float


def ending(plot: Plot) -> Iterator[str]:
    """A paragraph for each."""
    pronouns = Pronouncer(plot.excerpt)
    changes = [change for scene in plot.scenes for change in scene.changes]
    for who in plot.principals():
        own = [each for each in changes if each.who == who]
        is_told = plot.who == who or (plot.who is None and plot.last_state.people[who].onstage)
        if is_told and (sentences := [*_Ending(plot, who, own).sentences()]):
            yield " ".join(pronouns.shortened(sentences))


class _Ending:
    def __init__(self, plot: Plot, who: str, own: list[Change]) -> None:
        self._plot, self._who, self._own, self._state = plot, who, own, plot.last_state
        self._words = plot.words(self._state.narrator)

    def sentences(self) -> Iterator[str]:
        words, me = self._words, [self._who]
        turns = self._turns()
        plain, keys = defaultdict(list), iter(("who once", "once too"))
        for turn in turns:
            was, now = (words.degree(turn.variable, each) for each in (turn.once, turn.last))
            if was and was * now <= 0:
                yield words.sentence(self._reversal(turn, next(keys, "once too")))
            elif turn.toward not in self._partners() or (now < 0) != words.is_ill(turn.variable):
                plain[turn.variable, now].append(turn)
        natures = self._natures()
        feelings = [
            words.feeling(
                me, first.variable, words.narrator.names(e.toward for e in alike), first.last
            )
            for (_, degree), alike in plain.items()
            for first in alike[:1]
            # Beside a marriage, a mild liking is no news.
            if not natures or degree != 1 or words.is_ill(first.variable)
        ]
        for predicates in filter(None, (natures, feelings)):
            yield words.sentence(words.clause(me, predicates))

    def _partners(self) -> set[Value]:
        """Those to whom they are married or engaged, for whom goodwill goes without saying."""
        stats = self._plot.world.variables[Owner.STAT]
        named = {each: self._state.fetch(each, self._who, None) for each in stats}
        return {other for each, other in named.items() if self._words.tie([], each, other, True)}

    def _natures(self) -> list[str]:
        """Their traits, their pride and the like, and to whom they are tied."""
        who, words, states = self._who, self._words, (self._plot.chronicle.outset, self._state)
        found: dict[object, Change] = {}  # a tie by whom it names, so that wed comes after engaged
        for change in filter(self._is_of_their_nature, self._own):
            first, last = (each.fetch(change.variable, who, None) for each in states)
            net = replace(change, before=first, after=last)
            if last not in (first, None) and words.predicate(net) and not words.is_slight(net):
                found[last if change.kind == "value" else change.variable] = net
        changes = [*found.values()]
        return words.with_opposites([who], changes, [*map(words.predicate, changes)])

    def _is_of_their_nature(self, change: Change) -> bool:
        if (
            change.kind not in ("trait", "value", "number")
            or change.variable.owner is not Owner.STAT
        ):
            return False
        is_passing = change.variable in self._plot.world.rates
        return change.kind != "number" or not (is_passing or self._words.is_amount(change.variable))

    def _turns(self) -> list[_Turn]:
        """Toward each person, the feeling that has come furthest from where it once was."""
        plot, who, words, state = self._plot, self._who, self._words, self._state
        found = []
        for change in self._own:
            if change.kind != "number" or words.is_amount(change.variable):
                continue
            variable, toward = change.variable, change.toward
            if toward == who or toward not in state.onstage:
                continue
            last = standing.believed(state, who, variable, toward, plot.who)
            once = max((change.before, change.after), key=lambda value: abs(value - last))
            was, now = words.degree(variable, once), words.degree(variable, last)
            has_faded = was * now >= 0 and abs(now) <= abs(was) and (now or abs(was) < 2)
            if not has_faded and self._was_shown(variable, toward, last - once):
                size = abs(last - once) / plot.chronicle.scales.of(variable)
                found.append(_Turn(size, variable, toward, once, last))
        furthest = {each.toward: each for each in sorted(found, key=lambda turn: turn.size)}
        turns = sorted(furthest.values(), key=lambda turn: -turn.size)[:_MOST_FEELINGS]
        return [self._ill_will(each) or each for each in turns]

    def _ill_will(self, turn: _Turn) -> _Turn | None:
        """What is still felt against someone, beside which it would mislead to tell of a thaw."""
        words, plot, state = self._words, self._plot, self._state

        def is_ill(variable: Variable, value: float) -> bool:
            degree = words.degree(variable, value)
            return degree > 0 if words.is_ill(variable) else degree < 0

        if is_ill(turn.variable, turn.once) and not is_ill(turn.variable, turn.last):
            for variable in plot.world.variables[Owner.RELATION]:
                if variable.type == NUMBER and variable.toward is turn.variable.toward:
                    last = standing.believed(state, self._who, variable, turn.toward, plot.who)
                    if is_ill(variable, last) and not words.is_amount(variable):
                        return _Turn(turn.size, variable, turn.toward, 0.0, last)
        return None

    def _was_shown(self, variable: Variable, toward: str, way: float) -> bool:
        """Whether some scene has moved it that way, by enough to have been told."""
        own = (each for each in self._own if each.cell == (variable, self._who, toward))
        return any((e.after - e.before) * way > 0 and not self._words.is_slight(e) for e in own)

    def _reversal(self, turn: _Turn, key: str) -> str:
        words, me, narrator = self._words, [self._who], self._words.narrator
        past, other = self._plot.words(replace(narrator, is_past=True)), narrator.name(turn.toward)
        now = words.say("no longer does", me)
        if words.degree(turn.variable, turn.last):
            now = words.feeling(me, turn.variable, narrator.pronouns[turn.toward].them, turn.last)
        return words.say(key, me, was=past.feeling(me, turn.variable, other, turn.once), what=now)
