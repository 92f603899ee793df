"""The takes on the desk: which is shown, which it is compared with, and which are unsaved."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from agents.diagnostics import misuse
from agents.model.world import World
from agents.scheduling.interventions import outside_effect
from agents.scheduling.players import Answer
from agents.takes import Change, Take
from agents.tui.model.comparison import TakeComparison
from agents.tui.model.open_take import OpenTake


def name_of(take: Path) -> str:
    return take.stem.removesuffix(".take")


class OpenTakes:
    def __init__(self, world: World, inputs: Take, saved_as: Path | None) -> None:
        name = name_of(saved_as) if saved_as else "take 1"
        self.current = OpenTake(name, world, inputs, saved_as)
        self._all = [self.current]
        self.comparison: TakeComparison | None = None
        #: The current take, against itself as it was before the world's file was last saved.
        self.last_edit: TakeComparison | None = None
        #: Another file's story, to compare with. It is not among the takes.
        self.draft: OpenTake | None = None
        self._tweaked: OpenTake | None = None
        self._made: set[Take] = set()  # here, and so kept nowhere else
        self._unplayed: OpenTake | None = None  # the take from which a part was last taken
        self._numbers = itertools.count(2)

    def __iter__(self) -> Iterator[OpenTake]:
        return iter(self._all)

    def __contains__(self, take: object) -> bool:
        return take in self._all

    def __len__(self) -> int:
        return len(self._all)

    @property
    def rival(self) -> OpenTake | None:
        return self.comparison.theirs if self.comparison else None

    @property
    def before_edit(self) -> OpenTake | None:
        return self.last_edit.theirs if self.last_edit else None

    @property
    def unsaved(self) -> list[OpenTake]:
        return [take for take in self if take.inputs in self._made and not take.saved_as]

    def branch(self, t: int, effect: str | None, seed: int | None) -> None:
        """A new take, compared with the current one. Raises WorldError for a bad effect."""
        old = self.current
        if effect is not None:
            outside_effect(old.world, effect, "what if")
        change = Change(old.world.calendar.show(t), effect, seed)
        self.current = old.branch(f"take {next(self._numbers)}", t, change)
        self._all.append(self.current)
        self._made.add(self.current.inputs)
        self.comparison, self.last_edit = self._against(old), None

    def take_part(self, who: str, t: int) -> None:
        """In a new take, so that the story as it was stays on the desk."""
        self._unplayed = self.current
        self.current = self.current.played_from(f"take {next(self._numbers)}", who, t)
        self._all.append(self.current)
        self.comparison = self.last_edit = None

    def answer(self, answer: Answer | None) -> None:
        self._replace(self.current.answered(answer))

    def take_back(self) -> None:
        """Ask the player's last choice again. Raises UsageError if they have made none."""
        take = self.current
        if not (take.player and take.inputs.moves):
            raise misuse("there is no choice to take back", "Press a to take a part.")
        t = take.inputs.moves[-1].cue(take.world).t
        self._replace(take.played_from(take.name, take.player, t))

    def hand_back(self) -> None:
        """The story goes on by itself, beside what it would have been."""
        self.current.run.cast({})
        self.answer(None)
        if (unplayed := self._unplayed) and unplayed in self and unplayed is not self.current:
            if unplayed.inputs == self.current.inputs:
                self.discard(self.current)
                self.switch(unplayed)
            else:
                self.compare(unplayed)

    def _replace(self, take: OpenTake) -> None:
        self._all[self._all.index(self.current)] = take
        self.current = take
        self.comparison = self.last_edit = None
        if take.inputs.moves:
            self._made.add(take.inputs)

    def retake(self, setup: Sequence[str], seed: int | None = None, *, tweak: bool = False) -> None:
        """A new take, with these parameters set, compared with the current one.

        A run of tweaks makes one take. Raises WorldError for a bad line.
        """
        old = self.current
        goes_on = tweak and old is self._tweaked and old in self.unsaved and self.rival is not None
        inputs = old.inputs.setting(old.loaded, setup)
        if seed is not None:
            inputs = replace(inputs, seed=seed)
        name = old.name if goes_on else f"take {next(self._numbers)}"
        self.current = OpenTake(name, old.loaded, inputs)
        if goes_on:
            self._all.remove(old)
        self._all.append(self.current)
        self._made.add(inputs)
        self._tweaked = self.current if tweak else None
        self.last_edit = None
        self.compare(self.rival if goes_on else old)

    def drop_settings(self) -> None:
        """Once they are in the world's file. The take may then be one that is on the desk."""
        old, inputs = self.current, self.current.inputs.without_settings(self.current.loaded)
        self.adopt(inputs)
        if old in self.unsaved:
            self.discard(old)

    def adopt(self, inputs: Take) -> bool:
        """A take that a search has found. False if it was on the desk already."""
        known = next((take for take in (self.current, *self) if take.inputs == inputs), None)
        take = known or OpenTake(f"take {next(self._numbers)}", self.current.loaded, inputs)
        if not known:
            self._all.append(take)
            self._made.add(inputs)
        self.switch(take)
        self.compare(None)
        return not known

    def compare_draft(self, name: str, world: World, inputs: Take) -> None:
        """Raises RunError if its set-up fails."""
        self.draft = OpenTake(name, world, inputs)
        self.compare(self.draft)

    def open(self, inputs: Take, path: Path) -> None:
        """A saved take of this world."""
        take = next((take for take in self if take.inputs == inputs and take.saved_as), None)
        if take is None:
            take = OpenTake(name_of(path), self.current.loaded, inputs, path)
            self._all.append(take)
        self.switch(take)

    def restore(self, kept: Iterable[Take]) -> None:
        """Unsaved takes from an earlier sitting. Raises RunError if a set-up fails."""
        for each in dict.fromkeys(kept):  # two desks may have restored the same one
            inputs = replace(each, world=self.current.inputs.world)
            self._all.append(OpenTake(f"take {next(self._numbers)}", self.current.loaded, inputs))
            self._made.add(inputs)
        self.switch(self._all[-1])

    def switch(self, take: OpenTake) -> None:
        """A comparison goes on, with the take that is left."""
        if take is not self.current:
            other = self.draft if self.rival is self.draft else self.current
            self.current, self.last_edit = take, None
            self.compare(other if self.comparison else None)

    def compare(self, other: OpenTake | None) -> None:
        self.comparison = self._against(other)

    def _against(self, other: OpenTake | None) -> TakeComparison | None:
        """None while a part is taken: where two stories part may be out of the player's sight."""
        ours = self.current
        is_open = other is not ours and not ours.player
        return TakeComparison(ours, other) if other and is_open else None

    def discard(self, take: OpenTake) -> None:
        self._all.remove(take)
        if take in (self.current, self.rival):
            self.comparison = None
        if take is self.current:
            self.switch(self._all[-1])

    def orphan(self, take: OpenTake) -> None:
        """Its file no longer holds it."""
        take.saved_as = None
        self._made.add(take.inputs)

    def reload(self, world: World) -> None:
        """Every take, in an edited world. Raises RunError if a set-up fails, and changes none."""
        fresh = {old: OpenTake(old.name, world, old.inputs, old.saved_as) for old in self}
        for old, new in fresh.items():
            if old.player in world.characters:
                new.run.cast({old.player: old.run.reached})
        if self._unplayed:
            self._unplayed = fresh.get(self._unplayed)
        before, rival = self.current, self.rival
        before.name = "the old story"
        self._all = list(fresh.values())
        self.current = fresh[before]
        self.last_edit = self._against(before)
        if rival and rival is not self.draft:
            rival = fresh.get(rival, before)
        self.compare(rival)

    def move_to(self, path: Path) -> None:
        """The world is now another file. A take that was saved names the old one."""
        for take in self:
            is_worth_keeping = take.saved_as or take.inputs in self._made
            take.inputs = replace(take.inputs, world=path)
            if is_worth_keeping:
                self.orphan(take)
