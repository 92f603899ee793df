"""What only its owner's point of view holds: thoughts, reasons, and what they come to believe.

All of it is worked out from a twin, so telling it changes neither the story nor its wording.
"""

from __future__ import annotations

from collections import Counter
from typing import Any, Literal

from agents.clock import DAY
from agents.deciding.chooser import deliberate
from agents.deciding.question import Question
from agents.deciding.scoring import work_out
from agents.engine.program import Program
from agents.engine.recording import evaluator_for
from agents.explaining.claims import matter_text
from agents.history.run import Run
from agents.language.narrator import capitalised
from agents.language.symbols import Value
from agents.language.text import Text
from agents.language.tree import Expr
from agents.language.variants import Texts, VariantList
from agents.language.wording import of_oneself
from agents.model.action import Term
from agents.scheduling.observers import Row
from agents.state.option import Option
from agents.state.recollection import HeldMemory
from agents.state.rota import Rota
from agents.state.truth import exported
from agents.telling.diary import DiaryEntry, mid_sentence
from agents.telling.exports.redactor import Redactor


class InnerVoice:
    def __init__(self, run: Run, who: str, redactor: Redactor) -> None:
        self._run, self._world = run, run.world
        self._me = run.state.people[who]
        self._redactor = redactor
        #: The lines that came of the latest action begun.
        self.latest: list[DiaryEntry] = []
        #: For each line of news, the ways in which a writer's text might already have put it.
        self.wordings: dict[DiaryEntry, tuple[str, ...]] = {}
        self._begun: tuple[int, str | None] | None = None
        self._uses: Counter[Text] = Counter()
        self._rota = Rota()
        self._thought_at: dict[str, int] = {}
        self._reason: tuple[str, Texts | HeldMemory] | None = None  # for the action last chosen
        if self._me.character.because or run.world.memories:
            run.observers.body_questions.append(self._weigh)

    def is_false_start(self, row: Row) -> bool:
        t, _, kind, action, *_ = row
        return bool(self.latest) and kind == "interrupted" and self._begun == (t, action)

    def lines(self, row: Row) -> list[DiaryEntry]:
        """Those that follow one of their own events."""
        t, _, kind, action, fillers, place, _, _, note = row
        details = note or {}
        if kind == "belief":
            return self._news(details)
        is_taken_up = kind == "plan" and "replaces" not in details
        if not (action and (kind == "start" or is_taken_up)) or "asker" in details:
            return []
        self._begun, self.latest = (t, action), []
        goal = self._world.actions[action].goal
        if self._reason and self._reason[0] in (action, details.get("for")):
            self.latest.append(self._line("reason", self._as_reason(self._reason[1])))
            self._reason = None
        if goal.thought:
            words = self._worded(goal.thought, fillers, place)
            if t >= self._thought_at.get(words, -DAY) + DAY:
                self._thought_at[words] = t
                self.latest.append(self._line("thought", words))
        return self.latest

    def _as_reason(self, reason: Texts | HeldMemory) -> str:
        """A memory is given at most once a day."""
        if not isinstance(reason, HeldMemory):
            words = capitalised(self._worded(reason, (), self._me.place))
            return f"{words}." if words[-1:].isalnum() else words
        now, clause = self._run.state.now, reason.text.removesuffix(".")
        if now < self._thought_at.get(clause, -DAY) + DAY:
            return ""
        self._thought_at[clause] = now
        return self._world.narrator.sentence("remembers", [self._me.name], memory=clause)

    def _strongest_memory(self, option: Option, term: Term) -> HeldMemory | None:
        """Of their own that have words, and that move this term in the option's favour."""
        state = self._run.state
        variable, whose, toward = evaluator_for(state, option).cell(term.motive)
        if not variable.memories or whose != self._me.name or term.curve:
            return None
        weight = work_out(state, option, term.weight)
        for memory, amount in self._me.memories.behind((variable, toward), state.now):
            if amount * weight > 0 and memory.text != memory.name:
                return memory
        return None

    def _weigh(self, question: Question) -> None:
        """Find the winner's largest term now: by its first event, its costs have been paid."""
        if question.who != self._me.name:
            return
        if not question.activity:
            self._reason = None
        if question.invitation or question.order:
            return
        state = self._run.state
        result = deliberate(state, question, thorough=False)
        if result.winner is None or result.winner == result.unfinished:
            return
        option = Option(question.who, *result.bids[result.winner][1:])
        sizes = {
            term: work_out(state, option, term.value) * work_out(state, option, term.weight)
            for term in option.triplet.motives.terms
        }
        term = max(sizes, key=sizes.__getitem__, default=None)
        self._reason = None
        base = work_out(state, option, option.triplet.motives.base)
        if term is None or sizes[term] <= max(base, 0):
            return
        reason: Texts | HeldMemory | None = self._strongest_memory(option, term)
        # A motive that weighs against an action, or by its absence, is not why it is done.
        if reason is None and work_out(state, option, term.weight) > 0:
            reason = self._me.character.because.get(term.motive.variable)
        if reason:
            self._reason = option.action, reason

    def _news(self, details: dict[str, Any]) -> list[DiaryEntry]:
        """What they now believe and on whose word; never whether it is so."""
        me, narrator = self._me, self._run.state.narrator
        matter = self._world.matters[details["matter"]]
        belief = me.beliefs.get(matter.name)
        if belief is None or exported(matter, belief.value) != details["value"]:
            return []  # the same effects have already replaced it
        news = self._worded(self._world.derived(matter_text), (matter.name,), me.place)
        news = mid_sentence(news.removesuffix("."))
        teller = details["from"]
        in_own_words = of_oneself(news, teller, narrator)
        # A pronoun must not be taken for the hearer's.
        is_plain = teller == me.name or narrator.pronouns[teller] != narrator.pronouns[me.name]
        words = narrator.sentence(
            "discovers" if teller == me.name else "hears",
            [me.name],
            teller=narrator.name(teller),
            news=in_own_words if is_plain else news,
        )
        line = self._line("news", words)
        self.wordings[line] = news, in_own_words
        return [line]

    def _worded(self, text: Texts, fillers: tuple[str, ...], here: str | None) -> str:
        """Variants come in turn, by a count of its own. Empty if it quotes what they lack."""
        state, functions = self._run.state, Program.of(self._world).functions

        def value(expr: Expr) -> Value:
            return functions[expr](state, self._me, fillers, here)

        if isinstance(text, VariantList):
            variant = 0
            text, given = self._rota.take(text, state.seed, state.now, value)
        else:
            variant, given = self._uses[text] % len(text.variants), value(text.values)
            self._uses[text] += 1
        if not self._redactor.may_word((text, variant, given), self._me.name, fillers, here):
            return ""
        return text.render(variant, given, self._run.state.narrator).strip()

    def _line(self, kind: Literal["thought", "reason", "news"], words: str) -> DiaryEntry:
        t = self._run.state.now
        return DiaryEntry(t, t, (self._me.name,), words, "", (), self._me.place, kind)
