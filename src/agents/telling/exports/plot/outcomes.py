"""What an incident leaves different in people, in a sentence or two."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from agents.telling.exports.plot.plot import Plot
from agents.telling.state_words import StateWords
from agents.tools.scenes.changes import Change
from agents.tools.scenes.incidents import Incident

_MOST_CHANGES = 3
#: A change is told if it has this share of the weight of the greatest.
_WORTH_TELLING = 0.3


def deceit(plot: Plot, incident: Incident, told: str, is_another: bool) -> str:
    """That it is a lie. ``told`` is what has been said of it."""
    words = plot.words(narrator := plot.narrator(incident))
    claim = incident.lies[0].claim
    dupes = [each.who for each in incident.changes if each.claim and each.claim[:2] == claim[:2]]
    it = narrator.phrase("that too" if is_another else "it")
    if not dupes:
        return narrator.sentence("a lie", it=it)
    if _goes_without_saying(plot, incident, words.claim(claim), claim.words, told):
        return narrator.sentence("a lie believed", dupes, it=it)
    return narrator.sentence("a lie that", dupes, it=it, news=words.claim(claim))


def undeceivings(plot: Plot, incident: Incident) -> Iterator[str]:
    """One who corrects their own report needs no comment."""
    narrator, misled = plot.narrator(incident), defaultdict[str, list[str]](list)
    for change in incident.changes:
        teller = change.misled_by
        if teller and teller not in incident.people[:1] and change.who not in misled[teller]:
            misled[teller].append(change.who)
    for teller, dupes in misled.items():
        yield narrator.sentence("was misled", dupes, teller=narrator.name(teller))


def _goes_without_saying(
    plot: Plot, incident: Incident, news: str, own_words: str | None, told: str
) -> bool:
    """Plain words would only jar beside the writer's."""
    is_told = news.casefold() in told.casefold() or news.partition(" ")[2] in told
    return is_told if own_words else plot.is_written(incident)


def worth_telling(
    plot: Plot, incident: Incident, told: str, is_wanted: Callable[[Change], bool] = bool
) -> list[Change]:
    """Those that the lines have not told: above all, what is inside people."""
    words, is_written = plot.words(plot.narrator(incident)), plot.is_written(incident)

    # Beside an engagement, it is no news that they are fonder.
    tied = {
        frozenset((each.who, each.after))
        for each in incident.changes
        if each.kind == "value" and words.tie([each.who], each.variable, each.after, True)
    }

    def is_untold(change: Change) -> bool:
        match change.kind:
            case "number" if frozenset((change.who, change.toward)) in tied:
                return False
            case "number":
                is_felt = change.who in plot.world.characters and not words.is_amount(
                    change.variable
                )
                is_passing = change.variable in plot.world.rates  # a need, or a mood
                return (is_felt and not is_passing) or not is_written
            case "belief" if change.claim and change.belief:
                if incident.lies and change.belief.basis == "lie":
                    return False
                news = words.claim(change.claim)
                return not _goes_without_saying(plot, incident, news, change.claim.words, told)
            case "trait":
                return True
            case "memory":  # it is told when it comes to matter
                return not is_written and bool(change.memory and not change.memory.amounts)
            case "objective":
                return not told and bool(words.narrator.template("resolves"))
        return not is_written

    found = [each for each in incident.changes if each.weight and is_untold(each)]
    found = [*filter(is_wanted, found)]
    found = [*{change.cell: change for change in found}.values()]
    found = [each for each in found if not (is_written and words.is_slight(each))]
    least = _WORTH_TELLING * max((each.weight for each in found), default=0)
    kept: dict[object, Change] = {}  # one feeling toward one person is enough
    for change in sorted(found, key=lambda each: -each.weight):
        if change.weight >= least and len(kept) < _MOST_CHANGES:
            is_feeling = change.kind == "number" and change.toward
            kept.setdefault((change.who, change.toward) if is_feeling else change, change)
    return [each for each in found if each in kept.values()]


def _mirrors(one: Change, other: Change) -> bool:
    return one.kind == "number" and one.cell == (other.cell[0], other.toward, other.who)


def alike(words: StateWords, changes: Iterable[Change]) -> list[list[Change]]:
    """Grouped, where it is the same for several, or for two toward each other."""
    groups: dict[object, list[Change]] = {}
    for change in changes:
        key: object = words.predicate(change) or words.change(change)
        if change.kind == "number" and change.toward in words.world.characters:
            key = frozenset((change.who, change.toward)), words.predicate(change, other="…")
        if change.who not in (each.who for each in groups.setdefault(key, [])):
            groups[key].append(change)
    return [*groups.values()]


def _predicate(words: StateWords, group: list[Change], other: str | None = None) -> str:
    if len(group) == 2 and _mirrors(*group):
        other = words.say("each other")
    return words.predicate(group[0], [each.who for each in group], other)


def clause(words: StateWords, group: list[Change]) -> str:
    predicate = _predicate(words, group)
    return (
        words.clause([e.who for e in group], [predicate]) if predicate else words.change(group[0])
    )


def clauses(words: StateWords, changes: Iterable[Change]) -> list[str]:
    """One for each subject."""
    by_subject: defaultdict[object, list[list[Change]]] = defaultdict(list)
    for group in alike(words, changes):
        subject = frozenset(each.who for each in group)
        by_subject[subject if _predicate(words, group) else id(group)].append(group)
    found = []
    for groups in by_subject.values():
        predicates, last = [], None
        for group in groups:
            toward = group[0].toward if group[0].kind == "number" else None
            pronouns = words.narrator.pronouns.get(toward or "") if toward == last else None
            predicates.append(_predicate(words, group, pronouns.them if pronouns else None))
            last = toward
        who = [each.who for each in groups[0]]
        predicates = words.with_opposites(who, [each[0] for each in groups], predicates)
        found.append(words.clause(who, predicates) if predicates[0] else clause(words, groups[0]))
    return found
