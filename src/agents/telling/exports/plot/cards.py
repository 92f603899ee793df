"""A scene as a card to write from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from agents.engine.state import State
from agents.explaining.claims import Claim
from agents.language.narrator import capitalised
from agents.language.symbols import NUMBER
from agents.model.belief import matter_name
from agents.state.truth import exported
from agents.telling.exports.plot import outcomes
from agents.telling.exports.plot.plot import Plot
from agents.telling.redaction import cover_of
from agents.telling.state_words import StateWords
from agents.tools.scenes import Scene, standing
from agents.tools.scenes.changes import Change
from agents.tools.scenes.incidents import Lie
from agents.tools.scenes.standing import Feeling, Knowledge
from agents.tools.scenes.weighing import SLIGHTEST

#: How many lines a part of a card may have. JSON has them all.
_MOST_LINES = 6
_MOST_NAMED = 12
#: What those in the turning point feel for each other counts so many times what anyone else feels.
_AT_STAKE = 5
#: A motive is a want from this share of its range.
_PRESSING = 0.5
PARTS = ("wants", "feels", "knows", "wrong", "hides", "happens", "afterwards", "follows", "leads")
#: Each part's key in the JSON of one of the cast.
_KEYS = {"wrong": "believes_wrongly", "hides": "has_lied"}


@dataclass
class Note:
    """A line of a card."""

    text: str
    weight: float = 0.0
    #: By person, what it says of them, for JSON.
    data: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass
class Card:
    scene: Scene
    title: str
    #: When and where; and who is there, and whose scene it is.
    setting: str
    company: str
    notes: dict[str, list[Note]]
    words: StateWords

    @property
    def heading(self) -> str:
        return self.words.narrator.sentence("scene heading", count=self.scene.id, title=self.title)

    @property
    def summary(self) -> str:
        return " ".join(note.text for note in self.notes["happens"])

    def parts(self) -> Iterator[tuple[str, str, list[str]]]:
        """Those that have anything: each one's key, its heading, and its weightiest lines."""
        narrator = self.words.narrator
        for part in PARTS:
            notes = self.notes[part]
            if part != "happens" and len(notes) > _MOST_LINES:
                kept = sorted(notes, key=lambda note: -note.weight)[:_MOST_LINES]
                left = Note(narrator.counted("lesser", len(notes) - len(kept)))
                notes = [*(note for note in notes if note in kept), left]
            if notes:
                yield part, narrator.sentence(f"{part} heading"), [note.text for note in notes]

    def to_json(self) -> dict[str, Any]:
        scene = self.scene
        return {
            "id": scene.id,
            "title": self.title,
            "from_t": scene.from_t,
            "to_t": scene.to_t,
            **self.words.world.calendar.to_json(scene.from_t),
            "place": scene.place or None,
            "occasion": scene.occasion,
            "whose": scene.whose,
            "cast": {who: self._of(who) for who in scene.cast},
            "text": self.summary,
            "events": [event.id for event in scene.events],
            "changes": [_change_json(each, self.words) for each in scene.changes],
            "follows": [each.id for each in scene.follows],
            "beats": [
                {"story": story, "beat": beat.label}
                for incident in scene.incidents
                for story, beat in incident.beats
            ],
            "weight": round(scene.weight, 4),
        }

    def _of(self, who: str) -> dict[str, Any]:
        return {
            _KEYS.get(part, part): [
                note.data[who] | {"text": note.text}
                for note in self.notes[part]
                if who in note.data
            ]
            for part in PARTS[:5]
        }


def cards(plot: Plot) -> list[Card]:
    """This lives the story once more, for how things stand as each scene opens."""
    states = plot.states([scene.from_t for scene in plot.scenes])
    return [
        _Writer(plot, scene, state).card() for scene, state in zip(plot.scenes, states, strict=True)
    ]


class _Writer:
    def __init__(self, plot: Plot, scene: Scene, state: State) -> None:
        self._plot, self._scene, self._state = plot, scene, state
        self._narrator = plot.narrator(scene.incidents[0])
        self._words = plot.words(self._narrator)
        #: Those whose minds may be shown.
        self._minds = [who for who in scene.cast if plot.who in (None, who)]
        self._past = [each for each in plot.chronicle.incidents if each.end < scene.from_t]

    def card(self) -> Card:
        plot, scene, narrator = self._plot, self._scene, self._narrator
        clock, knows, wrong = plot.excerpt.clock, *self._knowledge()
        times = clock.time(scene.from_t), clock.time(scene.to_t)
        hours = narrator.phrase("from to", first=times[0], last=times[1])
        where = dict.fromkeys((plot.in_place(scene), plot.where(scene)))
        setting = [
            clock.day(scene.from_t),
            hours if scene.to_t > scene.from_t else times[0],
            *where,
        ]
        everyone = narrator.names(scene.cast, _MOST_NAMED)
        company = [narrator.sentence("present", scene.cast, name=everyone)] if scene.cast else []
        if scene.whose and len(scene.cast) > 1:
            company.append(narrator.sentence("whose scene", [scene.whose]))
        notes = {
            "wants": [note for who in self._minds for note in self._wants(who)],
            "feels": [note for who in self._minds for note in self._feels(who)],
            "knows": knows,
            "wrong": wrong,
            "hides": [*self._lies()],
            "happens": [Note(line) for each in scene.incidents for line in plot.lines(each)],
            "afterwards": [*self._afterwards()],
            "follows": [self._link(each) for each in scene.follows],
            "leads": [self._link(each) for each in scene.leads_to],
        }
        setting_words = self._words.sentence(narrator.series(filter(None, setting)))
        return Card(scene, plot.title(scene), setting_words, " ".join(company), notes, self._words)

    def _link(self, other: Scene) -> Note:
        title = self._plot.title(other)
        return Note(
            self._narrator.sentence("scene heading", count=other.id, title=title), other.weight
        )

    def _note(self, who: str, clause: str, weight: float, **data: Any) -> Note:
        weight *= 2 if who in self._scene.principals else 1
        return Note(self._words.sentence(clause), weight, {who: data})

    # Wants and feelings

    def _wants(self, who: str) -> Iterator[Note]:
        words, world = self._words, self._plot.world
        aims = {name: self._narrator.doing(*name) for name in standing.objectives(self._state, who)}
        for incident in self._scene.incidents:
            is_own = incident.people[:1] == [who] and incident.kind in ("start", "refused")
            if is_own and incident.start == self._scene.from_t:
                for first in self._plot.events(incident)[:1]:
                    aims[incident.name, first.row[4]] = cover_of(first).label(self._narrator)
        for (action, fillers), doing in aims.items():
            clause = words.clause(
                [who], [words.say("means to", [who], action=words.own(doing, who))]
            )
            yield self._note(
                who, clause, 1, action=action, roles=world.actions[action].cast(fillers)
            )
        motives = standing.motives(self._state, who, self._plot.who)
        deeds = (
            e.name for e in self._scene.incidents if e.people[:1] == [who] and e.kind != "event"
        )
        actions = [world.actions[name] for name in deeds if name in world.actions]
        weighed = {term.motive.variable for action in actions for term in action.motives.terms}
        ranged = [each for each in motives if each.memory or each.variable in weighed]
        if (top := max(ranged, key=lambda each: each.value, default=None)) and self._presses(top):
            driven = words.say("is driven by", [who], what=top.variable.name)
            clause = self._with_reason(words.clause([who], [driven]), top)
            yield self._note(who, clause, 0.5, motive=top.variable.name, value=top.value)

    def _presses(self, motive: Feeling) -> bool:
        share = motive.value / self._plot.chronicle.scales.of(motive.variable)
        return share >= (_PRESSING / 2 if motive.memory else _PRESSING)

    def _feels(self, who: str) -> Iterator[Note]:
        """Those toward whom they feel the same, for the same reason or none, share a line."""
        words, scene = self._words, self._scene
        turning = set(scene.turning_point.people)
        alike: defaultdict[object, list[Feeling]] = defaultdict(list)
        for each in standing.feelings(self._state, who, scene.cast, self._plot.who):
            if not words.is_amount(each.variable) and words.degree(each.variable, each.value):
                degree = words.degree(each.variable, each.value)
                alike[each.variable, degree, self._with_reason("", each)].append(each)
        for group in alike.values():
            first, toward = group[0], [each.toward or "" for each in group]
            others = self._narrator.names(toward, _MOST_NAMED)
            clause = words.clause(
                [who], [words.feeling([who], first.variable, others, first.value)]
            )
            weight = abs(first.value) / self._plot.chronicle.scales.of(first.variable)
            weight *= 1 if set(toward).isdisjoint(scene.principals) else 2
            weight *= _AT_STAKE if who in turning and not turning.isdisjoint(toward) else 1
            weight *= 2 if self._with_reason("", first) else 1
            data = {
                "relation": first.variable.name,
                "toward": {each.toward: each.value for each in group},
                "memory": first.memory and first.memory.name,
            }
            yield self._note(who, self._with_reason(clause, first), weight, **data)

    def _with_reason(self, clause: str, feeling: Feeling) -> str:
        """The strongest memory behind it; or else the scene that did most to make it so."""
        if feeling.memory:
            what = self._words.memory(feeling.memory)
            return self._words.say("because of", [feeling.who], clause=clause, what=what)
        cell = feeling.variable, feeling.who, feeling.toward
        steps = [
            (abs(change.after - change.before), self._plot.scene_of[incident].id)
            for incident in self._past
            for change in (incident.changes if incident in self._plot.scene_of else ())
            if change.cell == cell and (change.after - change.before) * feeling.value > 0
            if change.until >= self._scene.from_t
        ]
        return (
            self._words.say("since scene", clause=clause, count=max(steps)[1]) if steps else clause
        )

    # Who knows what

    def _knowledge(self) -> tuple[list[Note], list[Note]]:
        """Those who hold the same, on the same word, share a line."""
        state, cast, who = self._state, self._scene.cast, self._plot.who
        found = standing.own_knowledge(state, who, cast) if who else standing.knowledge(state, cast)
        weights = self._salience()
        alike: defaultdict[object, list[Knowledge]] = defaultdict(list)
        for each in found:
            variable = each.claim.matter.variable
            if variable and variable.type == NUMBER and not weights[each.claim.matter.name]:
                continue  # such as how cunning each has always been
            if each.truth is None or self._words.claim(each.claim) != self._words.claim(each.truth):
                alike[each.claim, None if each.is_true else each.teller].append(each)
        knows, wrong = list[Note](), list[Note]()
        for group in alike.values():
            first, words = group[0], self._words
            matter, people = first.claim.matter, [each.who for each in group]
            news = words.claim(first.claim, people[0] if len(people) == 1 else None)
            key = {True: "knows", False: "believes", None: "believes"}[first.is_true]
            clause = words.clause(people, [words.say(key, people, news=news)])
            if first.teller and not first.is_true:
                teller = self._narrator.name(first.teller)
                clause = words.say("on the word of", clause=clause, teller=teller)
            text = " ".join(filter(None, (words.sentence(clause), self._beside(first))))
            note = Note(text, weights[matter.name], {e.who: _knowledge_json(e) for e in group})
            (wrong if first.is_true is False else knows).append(note)
        return knows, wrong

    def _beside(self, known: Knowledge) -> str:
        """The truth, or who does not have it."""
        say = self._narrator.sentence
        if known.truth:
            return say("in truth", clause=self._words.claim(known.truth))
        if not known.others:
            return ""
        if known.is_true:
            return say("others do not", known.others)
        return say("has not told", [known.who], others=self._narrator.names(known.others))

    def _salience(self) -> defaultdict[str, float]:
        """By matter: the most that any change to it, or to a belief in it, has weighed."""
        world, found = self._plot.world, defaultdict[str, float](float)
        found.update(dict.fromkeys(world.secrets, 0.3))
        for incident in self._plot.chronicle.incidents:
            nearness = 3 if incident in self._scene.incidents else 1
            for change in incident.changes:
                name = change.cell[2] if change.kind == "belief" else _what(change, change.who)
                found[name] = max(found[name], nearness * change.weight * incident.weight)
        return found

    def _lies(self) -> Iterator[Note]:
        """All that anyone here has told, to anyone."""
        told: defaultdict[tuple[str, Claim], list[Lie]] = defaultdict(list)
        for lie in (lie for incident in self._past for lie in incident.lies):
            if lie.teller in self._minds:
                told[lie.teller, lie.claim].append(lie)
        for (teller, claim), lies in told.items():
            hearers = [*dict.fromkeys(lie.hearer for lie in lies)]
            others, news = self._narrator.names(hearers), self._words.claim(claim, teller)
            text = self._narrator.sentence("has lied", [teller], others=others, news=news)
            data = {**_claim_json(claim), "to": hearers, "t": lies[0].t}
            yield Note(text, 1 + any(each in self._scene.cast for each in hearers), {teller: data})

    def _afterwards(self) -> Iterator[Note]:
        """With each value as it is left."""
        last = {change.cell: change for change in self._scene.changes}
        words, changes = self._words, [e for e in last.values() if e.weight >= SLIGHTEST / 2]
        for group in outcomes.alike(words, changes):
            yield Note(words.sentence(outcomes.clause(words, group)), group[0].weight)


def _claim_json(claim: Claim) -> dict[str, Any]:
    return {"matter": claim.matter.name, "value": exported(claim.matter, claim.value)}


def _knowledge_json(known: Knowledge) -> dict[str, Any]:
    found = {**_claim_json(known.claim), "from": known.teller}
    if known.truth:
        return found | {"truth": exported(known.truth.matter, known.truth.value)}
    return found | {"unknown_to" if known.is_true else "not_told_to": list(known.others)}


def _what(change: Change, whose: str | None = None) -> str:
    """As it is typed. With ``whose``, it is the name of its matter."""
    which = change.cell[2]
    match change.kind:
        case "number" | "value" | "trait":
            return matter_name(change.variable, whose, which)
        case "belief":
            return f"thinks({which})"
        case "memory":
            return f"remembers({', '.join(filter(None, which[:2]))})"
        case "arrangement":
            return f"scheduled({', '.join((which[0], *which[1]))})"
        case "objective":
            return f"objective({', '.join((which[0], *which[1]))})"
    return whose or ("onstage" if change.kind == "stage" else "whereabouts")


def _change_json(change: Change, words: StateWords) -> dict[str, Any]:
    values = [change.before, change.after]
    if change.kind == "belief":
        matter = words.world.matters[change.cell[2]]
        is_secret = matter.kind == "secret"
        values = [bool(each) if is_secret else exported(matter, each) for each in values]
    elif change.kind == "thing":
        values = [holder or place or None for place, holder in values]
    elif change.kind == "value" and change.variable.type != NUMBER:
        values = [change.variable.type.export(each) for each in values]
    return {
        "who": change.who,
        "what": _what(change),
        "from": values[0],
        "to": values[1],
        "event": change.event,
        "kind": change.kind,
        "text": capitalised(words.sentence(words.change(change))),
    }
