"""The causes of one decision, as a graph."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

from agents.clock import DAY
from agents.explaining.causes.ledger import MOVING, Ledger, strongest
from agents.explaining.causes.reasons import (
    Reason,
    reasons_for,
    reasons_of_step,
    reasons_to_obey,
    reasons_to_refuse,
)
from agents.explaining.causes.tracing import Write
from agents.explaining.causes.turning import Means, last_turns, means_of
from agents.explaining.decision import Decision
from agents.explaining.memories import signed
from agents.explaining.naming import Naming, naming, news_words
from agents.explaining.plans import where_taken
from agents.explaining.target import scoring_of
from agents.explaining.why import decisions_at, past
from agents.history.events import Event
from agents.history.run import Run
from agents.language.access import CLOCK, Aspect, aspects
from agents.language.symbols import Variable
from agents.model.world import World
from agents.state.belief import OF_THE_MIND, Belief

if TYPE_CHECKING:
    import networkx as nx

ROOT = "decision"
DEPTH = 3
_MOST_FOLLOWED = 40  # earlier decisions, each of which takes a replay
#: How far back to look for what turned a means of an earlier decision.
_RECENT = DAY


def causes(run: Run, decision: Decision, depth: int = DEPTH) -> nx.DiGraph[Hashable]:
    """Edges run from cause to effect: event → value → event, and in the end → `"decision"`.

    An event's node is its id. Every node has `kind`, `text`, `t`, `time`, `who` and `event`;
    and in a world with dates, `date`. The graph's `when` has each `t` as a reader is shown it.
    """
    import networkx as nx

    return _GraphBuilder(run, nx.DiGraph(when={}), decision).trace(decision, depth)


def to_json(graph: nx.DiGraph[Hashable]) -> dict[str, Any]:
    return {
        "nodes": [{"id": node, **data} for node, data in graph.nodes(data=True)],
        "edges": [{"from": a, "to": b, **data} for a, b, data in graph.edges(data=True)],
    }


def reasons_of(decision: Decision) -> list[Reason]:
    row, question = decision.chosen, decision.question
    if decision.accepted is False:
        return reasons_to_refuse(decision.state, question)
    if row is None or row.option is None:
        return []
    if decision.kind == "forced":
        return reasons_to_obey(decision.state, row.option)
    if question.is_taken_along:
        return []
    means, (motives, _) = row.option.triplet.means, scoring_of(decision, row)
    if question.invitation and row.standing == "invitation":
        means = question.invitation[1].means
    elif motives is not row.option.triplet.motives:  # a guest, carrying on
        means = ()
    found = reasons_for(decision.state, row.option, means, motives)
    if row.plan:  # its next step had to be possible too
        step = row.plan.steps[0].option
        found += reasons_of_step(where_taken(decision.state, step), step)
    return found


def _means_of(decision: Decision) -> list[Means]:
    """Those that had to hold: of what was chosen, and of a plan's next step."""
    row, question, world = decision.chosen, decision.question, decision.state.world
    if row is None or row.option is None or decision.kind == "forced" or question.is_taken_along:
        return []
    if question.invitation and row.standing == "invitation":
        return means_of(world, row.option, question.invitation[1].means)
    if row.standing == "unfinished":
        return []
    options = [row.option, *([row.plan.steps[0].option] if row.plan else [])]
    return [each for option in options for each in means_of(world, option, option.triplet.means)]


class _GraphBuilder:
    def __init__(self, run: Run, graph: nx.DiGraph[Hashable], last: Decision) -> None:
        self.run, self.graph = past(run, last.t), graph
        self.events, self.ledger = self.run.events, Ledger.of(self.run, last.t + 1)
        self.unfollowed: deque[tuple[Write, int]] = deque()

    def trace(self, decision: Decision, depth: int) -> nx.DiGraph[Hashable]:
        text = _decided(decision, naming(self.run.world))
        self._node(ROOT, "decision", text, decision.t, decision.who)
        self._support(ROOT, reasons_of(decision), decision.t, decision.next_event, depth)
        self._add_turns(ROOT, decision, depth)
        for answer in decision.answers:  # it takes their yes as well, or their no
            self._support(ROOT, reasons_of(answer), answer.t, answer.next_event, depth)
        followed: set[int] = set()
        while self.unfollowed and len(followed) < _MOST_FOLLOWED:
            write, room = self.unfollowed.popleft()
            self._support(write.event, write.because, write.t, write.event, room)
            if write.event not in followed and (earlier := self._decision_behind(write.event)):
                followed.add(write.event)
                self._support(write.event, reasons_of(earlier), earlier.t, earlier.next_event, room)
                self._add_turns(write.event, earlier, room)
                for answer in (each for each in earlier.answers if not each.accepted):
                    self._support(
                        write.event, reasons_of(answer), answer.t, answer.next_event, room
                    )
        return self.graph

    def _add_turns(self, node: Hashable, decision: Decision, room: int) -> None:
        """Whatever last turned each means true, unless it is among the causes already."""
        means = [each for each in _means_of(decision) if not aspects(each.expr) <= CLOCK]
        since = 0
        if node != ROOT:
            means = [each for each in means if aspects(each.expr) & MOVING]
            since = decision.t - _RECENT
        known = {cause for value in self.graph.pred[node] for cause in self.graph.pred[value]}
        turns = last_turns(self.run, self.ledger, means, decision.t, decision.next_event, since)
        for each, turn in turns:
            if turn.event is None or turn.event == node:
                continue
            if turn.event in known and turn.arrival is None:
                continue
            value, event = f"{node}: {each.label}", self._event(turn.event)
            if value not in self.graph:
                self._node(value, "value", each.label, None, None)
                self.graph.nodes[value].update(more=0, drifts=False)
                self.graph.add_edge(value, node, made_it="possible")
            write = Write((Aspect.HERE, None, None), True, event=event.id, t=event.t)
            self._add_write(write, value, room)
            if turn.arrival is not None:
                time = self.run.world.calendar.show(turn.arrival)
                self.graph.edges[event.id, value]["change"] = f"arriving {time}"

    def _event(self, id: int) -> Event:
        return self.events[id - self.run.log.first_id]

    def _decision_behind(self, id: int) -> Decision | None:
        """The actor's decision to do what an event is part of."""
        event = self._event(id)
        if not (event.who and event.action and event.channel) or "asker" in event.details:
            return None
        if event.event == "say" or (first := self._outset(event)) is None:
            return None
        made = decisions_at(self.run, event.who, first.t, event.channel)
        before = (d for d in reversed(made) if d.next_event <= first.id and d.kind != "invitation")
        return next(before, None)

    def _outset(self, event: Event) -> Event | None:
        """The event with which an action was set about: its journey, if it had one."""
        first = None
        for other in map(self._event, range(event.id, self.run.log.first_id - 1, -1)):
            if (other.who, other.channel) != (event.who, event.channel):
                continue
            if other.event in ("say", *OF_THE_MIND):
                continue
            if other.event == "travel" or (not first and other.event in ("start", "refused")):
                first = other
            elif first:
                break
        return first

    def _support(
        self, node: Hashable, reasons: Iterable[Reason], t: int, before: int, room: int
    ) -> None:
        for reason in reasons:
            if reason.is_believed:
                self._support_belief(node, reason, before, room)
                continue
            found = self.ledger.behind(reason, t, before)
            value = self._value_id(node, reason)
            # Near the root even a value that no event wrote is worth a line.
            is_near = node == ROOT and isinstance(reason.cell[0], Variable) and reason.direction > 0
            is_counted = reason.cell[0] in (Aspect.SAW, Aspect.MISLED)
            is_counted |= reason.cell[0] is Aspect.MEMORY and reason.direction > 0
            plain = (is_near or is_counted) and reason.value != "0" and not reason.needs_event
            if value in self.graph or not (found or plain):
                continue
            kept = strongest(found)
            text = reason.label
            if reason.value != "yes":
                text += f" is {reason.value}"
            self._node(value, "value", text, None, None)
            drifts = reason.cell[0] in self.run.world.rates
            self.graph.nodes[value].update(more=len(found) - len(kept), drifts=drifts)
            if is_counted and not found:
                self.graph.nodes[value]["untraced"] = True
            if not found and self.ledger.is_the_hosts(reason, t, before):
                self.graph.nodes[value]["set_by_host"] = True
            self.graph.add_edge(value, node, made_it=reason.made_it)
            for write in sorted(kept, key=lambda write: write.event):
                self._add_write(write, value, room)

    def _support_belief(self, node: Hashable, reason: Reason, before: int, room: int) -> None:
        """Back through each telling, to the eye or the lie. The chain takes none of the depth."""
        value, belief = self._value_id(node, reason), reason.belief
        if value in self.graph:
            return
        self._node(value, "value", reason.label, None, None)
        self.graph.nodes[value].update(more=0, drifts=False)
        self.graph.add_edge(value, node, made_it=reason.made_it)
        if belief is None:
            return
        write = self.ledger.giving(reason.cell, belief, before)
        if write and belief.chain:
            is_lie = belief.basis == "lie" and len(belief.chain) == 1
            self._add_write(write, value, max(room, 2) if is_lie else room)
            teller = naming(self.run.world)(belief.chain[0])
            note = f"a lie told by {teller}" if is_lie else f"told by {teller}"
            self.graph.edges[write.event, value]["change"] = note
            self._support(write.event, write.because, write.t, write.event, max(room - 1, 1))
        elif belief.chain:  # further back than the run remembers
            self.graph.nodes[value]["untraced"] = True
        else:
            if write:
                self._add_write(write, value, room)
            self._add_sighting(value, reason, belief, before, room)

    def _add_sighting(
        self, value: str, reason: Reason, belief: Belief, before: int, room: int
    ) -> None:
        """Below it is what made it so, up to that moment."""
        who, matter = str(reason.cell[1]), self.run.world.matters[str(reason.cell[2])]
        is_missing, node = belief.basis == "absence", f"{value}: seen"
        what = "{} looked for {} in vain" if is_missing else "{} had it at first hand"
        names = naming(self.run.world)
        text = what.format(names(who), names.matter(matter))
        self._node(node, "sighting", text, belief.t, who)
        self.graph.add_edge(node, value, change=None)
        for write in reversed(self.ledger.behind_sighting(reason, belief, before)):
            self._add_write(write, node, room)

    def _add_write(self, write: Write, value: str, room: int) -> None:
        event = self._event(write.event)
        self._node(event.id, "event", _describe(self.run.world, event), event.t, event.who)
        moved = write.change if isinstance(write.cell[0], Variable) else None
        self.graph.add_edge(event.id, value, change=None if moved is None else signed(moved))
        if room > 1:
            self.unfollowed.append((write, room - 1))

    def _value_id(self, node: Hashable, reason: Reason) -> str:
        """With the keys behind its label, since two people may be called the same."""
        keys = [f"({part})" for part in reason.cell[1:] if part in self.run.world.called]
        return " ".join([f"{node}: {reason.label}", *keys])

    def _node(self, node: Hashable, kind: str, text: str, t: int | None, who: str | None) -> None:
        calendar = self.run.world.calendar
        when = calendar.to_json(t)
        if t is not None:
            self.graph.graph["when"][t] = calendar.show(t)
        event = node if kind == "event" else None
        self.graph.add_node(node, kind=kind, text=text, t=t, **when, who=who, event=event)


def _decided(decision: Decision, names: Naming) -> str:
    what = decision.chosen.words(names) if decision.chosen else "nothing to do"
    if decision.chosen and decision.chosen.plan:
        step = decision.chosen.plan.steps[0]
        what += f", and next {names.doing(step.action, step.roles)}"
    return f"{names(decision.who)}{', nudged' if decision.nudged else ''}: {what}"


def _describe(world: World, event: Event) -> str:
    if event.event == "belief":
        return news_words(world, event)
    if event.action is None:
        return event.text or str(event.details.get("name", ""))
    return _doing(event, naming(world))


def _doing(event: Event, names: Naming) -> str:
    doing = names.doing(event.action or "", event.roles)
    if event.event == "travel":
        return f"{names(event.who)}: the journey to {names.place(event.place)}, to {doing}"
    setback = f", {event.event}" if event.event in ("refused", "interrupted") else ""
    purpose = f", to {event.details['for']}" if "for" in event.details else ""
    return f"{names(event.who)}: {doing}{purpose}{setback}"
