"""What each note of a vault says."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from agents.language.narrator import capitalised
from agents.model.place import column_letters
from agents.telling.exports.plot.arcs import Turn, turns
from agents.telling.exports.plot.cards import Card, cards
from agents.telling.exports.plot.plot import Plot
from agents.telling.exports.plot.synopsis import synopsis
from agents.telling.exports.plot.ties import Tie, ties
from agents.telling.exports.vault.canvas import canvas
from agents.telling.exports.vault.markup import Namer, Note, bullets, label, page, section, text
from agents.tools.scenes import Scene


def all_notes(plot: Plot) -> dict[str, str]:
    """Each file's text, by its path from the top of the folder."""
    return {note.path: words for note, words in _Bible(plot).pages()}


class _Bible:
    def __init__(self, plot: Plot) -> None:
        self._plot, self._narrator = plot, plot.world.narrator
        self._say, self._clock = self._narrator.sentence, plot.excerpt.clock
        self._cards, self._ties = cards(plot), ties(plot)
        self._top = Namer()
        self._people = self._named("characters heading", self._cast())
        self._places = self._named("places heading", self._settings())
        self._scenes = self._scene_notes()
        title, heading = plot.world.title, self._say("relationships heading")
        self._index = Note(f"{Namer().name(title)}.md", title)
        self._map = Note(f"{Namer().name(heading)}.canvas", heading)

    def pages(self) -> Iterator[tuple[Note, str]]:
        yield self._index, self._index_page()
        yield self._map, canvas(self._map, self._people, self._ties, self._narrator)
        ties_of = defaultdict(list)
        for tie in self._ties:
            ties_of[tie.who].append(tie)
        for who, note in self._people.items():
            yield note, self._character_page(who, ties_of[who])
        for place, note in self._places.items():
            yield note, self._place_page(place)
        for card in self._cards:
            yield self._scenes[card.scene], self._scene_page(card)

    # Which notes there are

    def _cast(self) -> list[str]:
        """Even a name may give someone away, so a point of view has only those it tells of."""
        plot = self._plot
        told = {who for scene in plot.scenes for who in scene.cast}
        told |= {tie.other for tie in self._ties}
        told.update([plot.who] if plot.who else plot.last_state.born("characters"))
        return [who for who in plot.world.characters if who in told]

    def _settings(self) -> list[str]:
        """Likewise. Nor is a note wanted for each of a map's squares, such as `C7`."""
        plot, world = self._plot, self._plot.world
        told = {scene.place for scene in plot.scenes}
        if plot.who is None:
            located = world.grid.locations.items() if world.grid else ()
            squares = {place for place, (y, x) in located if place == f"{column_letters(x)}{y + 1}"}
            told |= (world.places.keys() - squares) | world.about.keys()
        return [place for place in world.places if place and place in told]

    def _named(self, heading: str, keys: list[str]) -> dict[str, Note]:
        folder, namer = self._top.name(self._say(heading)), Namer()
        names = {key: capitalised(self._narrator.name(key)) for key in keys}
        return {key: Note(f"{folder}/{namer.name(name)}.md", name) for key, name in names.items()}

    def _scene_notes(self) -> dict[Scene, Note]:
        """Named by time and not by number, so that a scene keeps its name if others are added."""
        folder, namer = self._top.name(self._say("scenes heading")), Namer()
        found = {}
        for card in self._cards:
            t = card.scene.from_t
            date = self._plot.world.calendar.iso(t)
            when = f"{date} {self._clock.time(t)}" if date else capitalised(self._clock.moment(t))
            name = namer.name(f"{when} {card.title}")
            found[card.scene] = Note(f"{folder}/{name}.md", card.heading)
        return found

    # What they say

    def _index_page(self) -> str:
        note, excerpt = self._index, self._plot.excerpt
        blocks = [text(excerpt.point_of_view), text(excerpt.scope), self._map.link(note)]
        for heading, paragraphs in synopsis(self._plot):
            blocks += section(heading, (self._cited(*each, note) for each in paragraphs))
        for key, listed in ("characters", self._people), ("places", self._places):
            links = (each.link(note) for each in listed.values())
            blocks += section(self._say(f"{key} heading"), [bullets(links)])
        blocks += self._scene_list(self._plot.scenes, note)
        return page(note, {"type": "story", "lang": self._narrator.language}, blocks)

    def _character_page(self, who: str, own_ties: list[Tie]) -> str:
        note, plot, say = self._people[who], self._plot, self._say
        first, last = self._traits(who)
        traits = [*map(capitalised, last)]
        if first != last:
            stages = ("at first", first), ("at last", last)
            traits = [say(key, what=self._narrator.listed(each)) for key, each in stages if each]
        toward = defaultdict(list)
        for tie in own_ties:
            toward[self._people[tie.other]].append(tie.text)
        bonds = (f"{other.link(note)}: {text(' '.join(said))}" for other, said in toward.items())
        own_turns = turns(plot, who)
        blocks = [
            self._about(who),
            *section(say("traits heading"), [bullets(map(text, traits))]),
            *section(say("turns heading"), [bullets(self._turn(each, note) for each in own_turns)]),
            *section(say("relationships heading"), [bullets(bonds)]),
            *self._scene_list((each for each in plot.scenes if who in each.cast), note),
        ]
        properties = {"type": "character", "story": self._index.link(note)}
        return page(note, {**properties, "traits": [*map(label, last)]}, blocks)

    def _place_page(self, place: str) -> str:
        note = self._places[place]
        scenes = self._scene_list((each for each in self._plot.scenes if each.place == place), note)
        properties = {"type": "place", "story": self._index.link(note)}
        return page(note, properties, [self._about(place), *scenes])

    def _scene_page(self, card: Card) -> str:
        scene, calendar = card.scene, self._plot.world.calendar
        note = self._scenes[scene]
        links = {
            part: [self._scenes[each].link(note) for each in others]
            for part, others in (("follows", scene.follows), ("leads", scene.leads_to))
        }
        blocks = [text(f"{card.setting} {card.company}")]
        for part, heading, lines in card.parts():
            items = links.get(part) or [*map(text, lines)]
            blocks += section(heading, items if part == "happens" else [bullets(items)])
        properties = {
            "type": "scene",
            "story": self._index.link(note),
            "scene": scene.id,
            "date": calendar.iso(scene.from_t),
            "day": calendar.day(scene.from_t),
            "time": self._clock.time(scene.from_t),
            "place": scene.place and self._places[scene.place].link(note),
            "occasion": scene.occasion and label(card.words.narrator.name(scene.occasion)),
            "whose": scene.whose and self._people[scene.whose].link(note),
            "cast": [self._people[who].link(note) for who in scene.cast],
            "follows": links["follows"],
            "leads_to": links["leads"],
            "weight": round(scene.weight, 2),
        }
        return page(note, properties, blocks)

    def _about(self, key: str) -> str:
        """A description may give anything away, so a point of view has only its owner's."""
        return text(self._plot.world.about.get(key, "")) if self._plot.who in (None, key) else ""

    def _traits(self, who: str) -> tuple[list[str], list[str]]:
        """At the start, and at the end."""
        plot = self._plot
        if plot.who not in (None, who):
            return [], []
        return plot.chronicle.outset.people[who].traits, plot.last_state.people[who].traits

    def _turn(self, turn: Turn, source: Note) -> str:
        when = text(capitalised(self._clock.moment(turn.incident.start)))
        words = " ".join(filter(None, (turn.text, turn.reason, turn.outcome)))
        return f"**{when}** {self._cited(words, self._plot.scene_of.get(turn.incident), source)}"

    def _cited(self, words: str, scene: Scene | None, source: Note) -> str:
        """With a link to the scene that they tell of."""
        if scene is None:
            return text(words)
        number = self._narrator.counted("scene numbers", 1, str(scene.id))
        return f"{text(words)} ({self._scenes[scene].link(source, number)})"

    def _scene_list(self, scenes: Iterable[Scene], source: Note) -> list[str]:
        items = (
            f"{self._scenes[each].link(source)} ({text(self._clock.moment(each.from_t))})"
            for each in scenes
        )
        return section(self._say("scenes heading"), [bullets(items)])
