"""Why an incident came about, in words that tie it to an earlier scene."""

from __future__ import annotations

from typing import NamedTuple

from agents.language.access import Aspect
from agents.language.narrator import DETERMINER
from agents.state.recollection import HeldMemory
from agents.telling.exports.plot import timing
from agents.telling.exports.plot.plot import Plot
from agents.telling.redaction import cover_of
from agents.telling.state_words import StateWords
from agents.tools.scenes import Scene
from agents.tools.scenes.finding import traced
from agents.tools.scenes.incidents import Cause, Incident

#: How many of its causes are looked at for one that can be put into words.
_MOST_TRIED = 3
_LEAST_SHARE = 0.2
_MOMENTOUS = 0.7


class Because(NamedTuple):
    #: An edge of the graph of causes, at or below the incident's own decision.
    cause: Cause
    #: The scene in which that was, if it is one of those shown.
    scene: Scene | None
    #: How someone stands because of it. Empty if all that can be done is to point back.
    clause: str

    @property
    def memory(self) -> HeldMemory | None:
        """If that is what the clause tells."""
        change = self.cause.change
        return change.memory if change and self.clause else None

    @property
    def is_a_motive(self) -> bool:
        """Or else it is only what gave them the chance."""
        return bool(self.cause.cell[1] == self.cause.who)

    def is_a_guests(self, incident: Incident) -> bool:
        return self.cause.who is not None and self.cause.who not in incident.people[:1]


def because(plot: Plot, incident: Incident) -> Because | None:
    """For a refusal, it is the guest's reason or none."""
    words, own = plot.words(plot.narrator(incident)), plot.scene_of.get(incident)
    if any(_is_its_arranging(cause, incident) for cause in incident.causes):
        return None
    least = 0 if incident.own_weight >= _MOMENTOUS else _LEAST_SHARE
    direct = [cause for cause, share in incident.shares if share >= least]
    if incident.is_refusal:
        direct = [each for each, _ in incident.shares if each.made_it == "refused"]
        if all(each.change and each.change.memory for each in direct):
            direct.sort(key=lambda each: _force(each, incident.start), reverse=True)
    elif incident.own_weight < _MOMENTOUS:  # a no always wants explaining, and a yes seldom
        direct = [each for each in direct if each.who in (None, *incident.people[:1])]
    direct = [each for each in direct if not _is_of_a_third_party(each, incident)]
    direct = sorted(direct[:_MOST_TRIED], key=lambda each: not _moved_them(each))
    for cause in direct:
        is_beside_the_point = cause.change and cause.change.memory and not _moved_them(cause)
        if (not least or not is_beside_the_point) and (clause := _clause(words, cause)):
            return Because(cause, plot.scene_of.get(cause.incident), clause)
    shown = (each for each in direct if each.incident in plot.scene_of)
    for cause in shown if incident.is_refusal else traced(incident, plot.scene_of):
        scene, change = plot.scene_of[cause.incident], cause.change
        is_slight = change and change.kind in ("memory", "value") and least
        if scene is not own and not (is_slight or _is_acquaintance(cause)):
            return Because(cause, scene, "")
    return None


def _is_its_arranging(cause: Cause, incident: Incident) -> bool:
    """By its own people, as a proposal is of a wedding. That goes without saying."""
    people = set(incident.people)
    return cause.cell[0] is Aspect.SCHEDULED and bool(people) and people <= {*cause.incident.people}


def _is_of_a_third_party(cause: Cause, incident: Incident) -> bool:
    """A memory of someone else, which only put them in the mood for what passes between two."""
    memory = cause.change and cause.change.memory
    if not memory or len(incident.people) < 2 or memory.other in incident.people:
        return False
    return all(toward is None for (_, toward), _ in memory.amounts) and bool(memory.amounts)


def _is_acquaintance(cause: Cause) -> bool:
    """A yes or no between two people, such as having met, explains nothing."""
    change = cause.change
    return bool(change and change.kind == "value" and change.toward and change.after is True)


def _force(cause: Cause, now: int) -> tuple[float, float]:
    assert cause.change and cause.change.memory
    return cause.change.memory.weight(now)


def _moved_them(cause: Cause) -> bool:
    """What moved them tells more than what let them."""
    return cause.cell[1] == cause.who and cause.made_it != "possible"


def sentence(plot: Plot, incident: Incident, reason: Because) -> str:
    """To stand after what happens."""
    narrator = plot.narrator(incident)
    if reason.memory:
        return plot.words(narrator).sentence(reason.clause)
    if reason.clause:
        key = "it is because" if reason.is_a_motive else "is possible"
        return narrator.sentence(key, clause=reason.clause)
    return narrator.sentence("goes back", then=_then(plot, reason.cause.incident, incident))


def _clause(words: StateWords, cause: Cause) -> str:
    narrator, change, earlier = words.narrator, cause.change, cause.incident
    if change is None:
        if earlier.is_refusal and earlier.opening and cause.who == earlier.people[0]:
            others = narrator.names(earlier.opening.details["refused_by"])
            return narrator.phrase("was refused", earlier.people[:1], others=others)
        return ""
    if change.memory and change.after and change.who == cause.who:
        return narrator.phrase("not forgotten", [change.who], what=words.memory(change.memory))
    if change.claim and change.claim.words is not None:
        return words.clause([change.who], [words.predicate(change)])
    if change.kind == "trait" and change.after == cause.value:
        return words.change(change)
    if change.kind != "number" or not change.toward or words.is_amount(change.variable):
        return ""
    is_felt_so = words.degree(change.variable, cause.value) * (change.after - change.before) > 0
    return (
        words.value(change.variable, change.who, change.toward, cause.value) if is_felt_so else ""
    )


def _then(plot: Plot, earlier: Incident, later: Incident) -> str:
    """`the slight`, `Ann’s decision to write, three days before`."""
    narrator, calendar, scene = plot.narrator(later), plot.world.calendar, plot.scene_of[earlier]
    if (name := plot.beat_name(earlier)) and DETERMINER.match(name):
        return name
    days = calendar.day(later.start) - calendar.day(earlier.start)
    when = narrator.phrase("the day before" if days else "earlier that day")
    if days > 1:
        when = narrator.phrase("gap before", gap=timing.gap(narrator, days))
    for first in plot.events(earlier)[:1]:
        is_chosen = first.event == "start" and not {"forced_by", "asker"} & first.details.keys()
        if is_chosen and first.who and (action := cover_of(first).action):
            doing = plot.words(narrator).own(action, first.who)
            return narrator.phrase("decision", [first.who], action=doing, when=when)
    people = [who for who in earlier.people if who in scene.cast]
    key = ("what happened", "what one did", "what passed between")[min(len(people), 2)]
    where = plot.where(scene) if scene.occasion or len(people) < 2 else ""
    return plot.words(narrator).say(key, people, where=where, when=when)
