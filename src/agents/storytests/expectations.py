"""Reads one test's keys, checking every name against the world."""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import TypeVar

from agents.clock import DAY, MAX_DAYS, days_to_seconds
from agents.diagnostics import Span, UsageError, listed, mistake
from agents.explaining.target import Target
from agents.history.setup import assigning, prepare, read_setting
from agents.language.effects import Block, Branch, Direct, Effect, read_effect
from agents.language.names import fold
from agents.language.symbols import YES_NO, Scope
from agents.language.tree import Constant, Expr
from agents.loading import expressions
from agents.loading.effects import read_effects
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import Fields, NodeReader, items, scalar
from agents.model.action import BODY
from agents.model.story import Story
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.storytests.model import ExpectedStory, Named, Runs, StoryTest, Turn
from agents.tools.sift.stories import out_of_days
from agents.tools.sweep.workers import MAX_SEEDS

T = TypeVar("T")

OF_A_TURN = ("can", "cannot", "scores", "chooses", "plans", "then", "has", "lacks")
OF_RUNS = ("eventually", "always", "never")
_FOR_A_TURN = ("at", "decision at", "which", "channel")
_FOR_RUNS = ("days", "seeds", "share")
TEST_KEYS = ("given", "who", "seed", "what if", *_FOR_A_TURN, *OF_A_TURN, *_FOR_RUNS, *OF_RUNS)
WHAT_IF_KEYS = ("at", "effect", "seed")
_NUMBER = re.compile(r"[-+]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d{1,2})?", re.ASCII)


def refuse_empty_expectations(reader: NodeReader, test: Node) -> None:
    """Beside one that is filled in, an empty one would pass unseen."""
    pairs = test.pairs if isinstance(test, Mapping) else []
    stated = [(key, items(value)) for key, value in pairs if fold(key.text) in OF_A_TURN + OF_RUNS]
    if not any(filled for _, filled in stated):
        return
    for key, filled in stated:
        if not filled:
            reader.error(f"this `{key.text}` is empty, so it could never fail", key.position)


class ExpectationReader:
    def __init__(
        self, reader: NodeReader, world: World, name: Scalar, fields: Fields, problems_before: int
    ) -> None:
        self.reader, self.world, self.name, self.fields = reader, world, name, fields
        self._problems_before = problems_before

    def read(self) -> StoryTest:
        reader, fields, world = self.reader, self.fields, self.world
        who = self._get("who", lambda node: self._ask(node, "a name", world.character).name, None)
        is_turn = any(map(fields.get, OF_A_TURN))
        is_runs = any(map(fields.get, OF_RUNS))
        if is_turn and "who" not in fields and len(world.characters) == 1:
            who = next(iter(world.characters))
        has_actor = "who" in fields or is_turn
        scope = world.scope(actor=has_actor)
        lived = is_runs or "decision at" in fields
        given = self._setup() if lived else self._arrangement(scope)
        if lived:  # its expectations are of the world with any weights that it is given
            lines = (effect.span.phrase.text for effect in given.effects)
            world = self.world = prepare(world, lines)[0]
        turn = self._turn(who, world.scope(actor=has_actor, will_count=True)) if is_turn else None
        runs = self._runs(who) if is_runs else None
        asked = list(turn.then) if turn else []
        if runs:
            asked += [claim for _, claim in runs.claims]
        test = StoryTest(
            self.name.text,
            self.name.position,
            world.counting(asked),
            self._get("seed", _whole_number, 0),
            given,
            reader.each(fields.get("what if"), self._what_if),
            turn,
            runs,
        )
        if len(reader.problems) == self._problems_before:
            self._check_it_can_fail(test)
        if is_turn or is_runs:
            self._check_keys_go_together(is_turn, is_runs, lived)
        return test

    def _check_it_can_fail(self, test: StoryTest) -> None:
        of_turn = test.turn and any(getattr(test.turn, key) for key in OF_A_TURN)
        of_runs = test.runs and (test.runs.claims or test.runs.stories)
        if not (of_turn or of_runs):
            hint = f"Give it {listed((f'`{key}`' for key in (*OF_A_TURN, *OF_RUNS)), 'or')}."
            self.reader.error(f"the test `{test.name}` expects nothing", test.position, hint)
        elif test.turn and not test.turn.who:
            hint = f"Add `who: {next(iter(self.world.characters), 'NAME')}`."
            self.reader.error("this test does not say whose turn it is", test.position, hint)

    def _check_keys_go_together(self, is_turn: bool, is_runs: bool, lived: bool) -> None:
        lives = "decision at" in self.fields
        rules = [
            (_FOR_RUNS, is_runs, "goes with `eventually`, `always` or `never`"),
            (_FOR_A_TURN, is_turn, "is for one turn; a whole run starts when its world does"),
            (["at"], not (is_turn and lived), "skips the story before it, and this test lives it"),
            (["which"], lives or not is_turn, "goes with `decision at`"),
            (["what if"], lived, "goes with `decision at`, `eventually`, `always` or `never`"),
        ]
        for keys, allowed, reason in rules:
            if allowed:
                continue
            for key in self.fields.keys() & keys:
                self.reader.error(f"`{key}` {reason}", self.fields[key].position)

    def _get(self, key: str, read: Callable[[Node], T], default: T) -> T:
        return self.reader.optional(self.fields.get(key), read, default)

    def _ask(self, node: Node, what: str, look_up: Callable[[str], T]) -> T:
        """The world's own answer, with its complaint moved to this place in the file."""
        try:
            return look_up(scalar(node, what).text)
        except UsageError as error:
            problem = error.problems[0]
            raise mistake(problem.message, node.position, problem.hint) from None

    def _time(self, node: Node) -> int:
        return self._ask(node, "a time", self.world.calendar.resolve)

    # What is given

    def _setup(self) -> Block:
        """Before a lived story, an effect is nobody's, as with `--set`."""
        scope = self.world.scope(actor=False)

        def read(node: Node) -> Effect:
            phrase = scalar(node, "an effect").phrase
            if not (setting := read_setting(self.world, phrase)):
                return read_effect(phrase, scope)
            span = Span.of(phrase)  # one effect, so that the line is kept as it was typed
            always, nothing = Constant(span, YES_NO, True), Block(span, ())
            return Branch(span, always, assigning(self.world, setting), nothing)

        effects = self.reader.each(self.fields.get("given"), read)
        return Block(expressions.span_at(self.name.position), effects)

    def _arrangement(self, scope: Scope) -> Block:
        block = read_effects(self.reader, self.fields.get("given"), scope, self.name.position)
        for node in block.walk():
            if isinstance(node, Direct) and node.verb not in ("move", "leaves", "enters"):
                message = f"`{node.span.text}` means nothing to a single turn"
                hint = "Use `decision at` in place of `at`, so that the story is lived."
                self.reader.error(message, node.span.position, hint)
        return block

    def _what_if(self, node: Node) -> Intervention:
        fields = self.reader.fields(node, WHAT_IF_KEYS, "a what-if")
        if "at" not in fields or len(fields) < 2:
            raise mistake("a what-if needs `at`, and an `effect` or a `seed`", node.position)
        effect = scalar(fields["effect"], "an effect") if "effect" in fields else None
        if effect:
            read_effect(effect.phrase, self.world.scope(actor=False))
        seed = _whole_number(fields["seed"]) if "seed" in fields else None
        return Intervention(self._time(fields["at"]), effect.text if effect else None, seed)

    # One turn

    def _turn(self, who: str | None, scope: Scope) -> Turn:
        reader, fields = self.reader, self.fields
        can, cannot = (reader.each(fields.get(key), self._option) for key in ("can", "cannot"))
        has, lacks = (reader.each(fields.get(key), self._action) for key in ("has", "lacks"))
        pairs = reader.entries(fields.get("scores"), "scores")
        scores = tuple(filter(None, (reader.attempt(self._score, *pair) for pair in pairs)))
        chooses = self._get("chooses", self._choice, None)
        weighed = [n for n in (chooses, *can, *cannot, *(n for n, _ in scores)) if n and n.action]
        channel = next((n.action.channel for n in weighed if n.action), BODY)
        channel = self._get("channel", lambda n: self._ask(n, "one", self.world.channel), channel)
        lived = "decision at" in fields
        for named in weighed:
            if named.action and named.action.channel != channel and (lived or named is chooses):
                message = f"`{named}` is on the channel `{named.action.channel}`, not `{channel}`"
                reader.error(message, named.position, "A decision is on one channel.")
        t = self._get("decision at" if lived else "at", self._time, 0)
        which = self._get("which", lambda node: _count(node, 1000), None)
        then = expressions.conditions(reader, fields.get("then"), scope)
        expected = can, cannot, scores, chooses, then, has, lacks, self._plan(fields.get("plans"))
        return Turn(who or "", channel, t, lived, which, *expected)

    def _plan(self, node: Node | None) -> tuple[Named, ...]:
        steps = self.reader.each(node, self._choice)
        if node and not self.world.objectives:
            self.reader.error("nobody plans in this world: no goal has `achieve`", node.position)
        for step in steps:
            if step.action is None and len(steps) > 1:
                self.reader.error("`nothing` cannot be one step among others", step.position)
            elif step.action and not step.action.can_be_step:
                self.reader.error(f"`{step.action.name}` is never a step of a plan", step.position)
        return steps

    def _action(self, node: Node) -> Named:
        return Named(node.position, self._ask(node, "an action", self.world.action))

    def _choice(self, node: Node) -> Named:
        is_nothing = fold(scalar(node, "one action").text) == "nothing"
        return Named(node.position, None) if is_nothing else self._option(node)

    def _option(self, node: Node) -> Named:
        action, roles = self._ask(node, "an action", partial(Target.read, self.world))
        return Named(node.position, action, tuple(roles.values()))

    def _score(self, key: Scalar, value: Node) -> tuple[Named, Decimal]:
        return self._option(key), _number(value)

    # Whole runs

    def _runs(self, who: str | None) -> Runs:
        scope = self.world.scope(actor="who" in self.fields or who is not None, will_count=True)
        claims: list[tuple[str, Expr]] = []
        stories: list[ExpectedStory] = []
        for key in filter(OF_RUNS.__contains__, self.fields):
            for node in items(self.fields[key]):
                if not (story := self._story(node, scope)):
                    found = expressions.conditions(self.reader, node, scope)
                    claims += ((key, condition) for condition in found)
                elif key == "always":
                    hint = "Write `eventually` or `never`."
                    self.reader.error("a story cannot `always` hold", node.position, hint)
                else:
                    stories.append(ExpectedStory(node.position, story.name, key == "eventually"))
        seeds = self._get("seeds", lambda node: _count(node, MAX_SEEDS), 1)
        share = self._get("share", _share, Fraction(1))
        dates = (self.world.stories[each.name].latest_date for each in stories)
        end = self._get("days", _days, (max(dates, default=0) // DAY + 1) * DAY)
        for each in stories:
            for beat in [b for b in self.world.stories[each.name].beats if b.first >= end][:1]:
                hint = "Give it more `days`, or leave them out."
                self.reader.error(out_of_days(self.world, beat, end), each.position, hint)
        return Runs(end, seeds, share, who, tuple(claims), tuple(stories))

    def _story(self, node: Node, scope: Scope) -> Story | None:
        """The one that it names, unless those words are also a condition."""
        text = fold(node.text) if isinstance(node, Scalar) else None
        story = next((s for s in self.world.stories.values() if fold(s.name) == text), None)
        return story if story and not expressions.conditions(NodeReader(), node, scope) else None


def _number(node: Node, unit: str = "") -> Decimal:
    text = scalar(node, "a number").text
    digits = text.replace("−", "-").removesuffix(unit).strip()
    if not _NUMBER.fullmatch(digits):
        raise mistake(f"expected a number here, not `{text}`", node.position)
    return Decimal(digits)


def _whole_number(node: Node) -> int:
    number = _number(node)
    if number != int(number):
        raise mistake(f"expected a whole number here, not `{number}`", node.position)
    return int(number)


def _count(node: Node, most: int) -> int:
    count = _whole_number(node)
    if not 1 <= count <= most:
        raise mistake(f"this must be from 1 to {most:,}", node.position)
    return count


def _days(node: Node) -> int:
    days = float(_number(node))
    if not 0 < days <= MAX_DAYS or not days_to_seconds(days):
        raise mistake(f"`days` must be more than 0, and at most {MAX_DAYS:,}", node.position)
    return days_to_seconds(days)


def _share(node: Node) -> Fraction:
    share = Fraction(_number(node, "%"))
    if scalar(node, "a number").text.endswith("%"):
        share /= 100
    if not 0 < share <= 1:
        hint = "For nine seeds in ten, write `0.9` or `90%`."
        raise mistake("a share must be more than 0, and at most 1", node.position, hint)
    return share
