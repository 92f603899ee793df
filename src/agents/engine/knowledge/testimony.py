"""The effects that change a belief: `tell`, `find out` and `forget`."""

from __future__ import annotations

from agents.engine.knowledge.awareness import is_aware
from agents.engine.knowledge.sight import Sight
from agents.language.symbols import NUMBER, Value
from agents.model.belief import Matter
from agents.state.belief import Basis, Belief
from agents.state.data import StateData
from agents.state.person import Person
from agents.state.truth import is_same, truth


class Testimony:
    """Each takes a matter by name, and does nothing with one that is common knowledge."""

    def __init__(self, sight: Sight) -> None:
        self.sight, self.beliefs, self.matters = sight, sight.beliefs, sight.world.matters

    def tell(
        self, state: StateData, me: Person | None, teller: Person, hearer: Person, name: str
    ) -> None:
        """Pass on the teller's own belief, or the one that the event carries."""
        if matter := self.matters.get(name):
            is_carried = name in state.carried
            report = state.carried[name] if is_carried else self.report(state, teller, name)
            self._say(state, me, teller, hearer, matter, report, is_lie=False)

    def report(self, state: StateData, teller: Person, name: str) -> Belief | None:
        """What they have to tell; None if it is only an assumption."""
        matter = self.matters[name]
        if name in teller.in_sight or matter.is_felt_by(teller.name):  # it may have moved since
            self.sight.see(state, teller, matter)
        return self.beliefs.held(state, teller, name)

    def claim(
        self,
        state: StateData,
        me: Person | None,
        teller: Person,
        hearer: Person,
        name: str,
        field: str | None,
        claimed: Value,
    ) -> None:
        """Say that it is so now. ``field`` is `place` or `holder`, for whereabouts."""
        if not (matter := self.matters.get(name)):
            return
        beliefs, in_person = self.beliefs, _is_in_person(me, teller, hearer)
        value = self.as_value(state, teller, matter, field, claimed)
        is_honest = is_same(value, beliefs.value(state, teller, matter))
        if in_person and is_honest and (own := beliefs.held(state, teller, name)):
            report = own._replace(value=value)
        else:
            basis: Basis = "hearsay" if not in_person else "assumption" if is_honest else "lie"
            report = Belief(value, state.now, basis=basis, is_false_word=True)
        report = report._replace(edition=beliefs.edition(state, matter))
        self._say(state, me, teller, hearer, matter, report, is_lie=in_person and not is_honest)

    def find_out(self, state: StateData, person: Person, name: str) -> None:
        if (matter := self.matters.get(name)) and (matter.topic or name not in person.beliefs):
            self.sight.see(state, person, matter)
            if matter.topic:
                self.sight.reconsider(state, person, matter)

    def forget(self, state: StateData, person: Person, name: str) -> None:
        """What is before their eyes they learn again at once."""
        if matter := self.matters.get(name):
            self.beliefs.drop(state, person, name)
            if matter.topic:
                self.sight.reconsider(state, person, matter)

    def terms(
        self, state: StateData, teller: Person, hearer: Person, matter: Matter, claim: Value
    ) -> tuple[Value, ...]:
        """`matter`, `subject`, `teller` and `claim`, as `trusted when` reads them."""
        if matter.variable is None:  # whereabouts are claimed as a place
            holder = claim[1] if matter.kind == "thing" else None
            claim = self.beliefs.place(state, hearer, holder) if holder else claim[0]
        return matter.name, matter.subject, teller.name, claim

    def as_value(
        self, state: StateData, teller: Person, matter: Matter, field: str | None, claimed: Value
    ) -> Value:
        if variable := matter.variable:
            return variable.clamp(claimed) if variable.type == NUMBER else claimed
        place = self.beliefs.place(state, teller, matter.name)
        if field == "holder":
            return (None, claimed) if claimed else (place, None)
        if claimed == place:  # whoever may be holding it there
            return self.beliefs.value(state, teller, matter)
        return claimed, None if matter.kind == "thing" else False

    def _say(
        self,
        state: StateData,
        me: Person | None,
        teller: Person,
        hearer: Person,
        matter: Matter,
        report: Belief | None,
        is_lie: bool,
    ) -> None:
        if hearer is teller or not is_aware(hearer):
            return
        if state.record and report:
            state.record.hears(hearer, matter, report)
        beliefs = self.beliefs
        if (
            report
            and hearer.name not in report.chain
            and self._takes(state, teller, hearer, matter, report)
        ):
            is_false = not is_same(report.value, truth(state, matter))
            heard = report._replace(
                t=state.now,
                chain=(teller.name, *report.chain),
                until=beliefs.expiry(state, matter),
                is_false_word=report.is_false_word and is_false,
            )
            beliefs.adopt(state, hearer, matter, heard, is_lie)
            if matter.topic:
                hearer.in_sight -= {matter.name}
                self.sight.reconsider(state, hearer, matter)
        beliefs.speak(state, hearer, teller, matter.name)
        if _is_in_person(me, teller, hearer):
            beliefs.speak(state, teller, hearer, matter.name)

    def _takes(
        self, state: StateData, teller: Person, hearer: Person, matter: Matter, report: Belief
    ) -> bool:
        beliefs, topic = self.beliefs, matter.topic
        if matter.name in hearer.in_sight:
            self.sight.see(state, hearer, matter)
        if own := beliefs.held(state, hearer, matter.name):
            is_news = report.edition == own.edition and not is_same(report.value, own.value)
            if not (is_news or report.edition > own.edition):
                return False
        if topic and topic.trusted_when:
            given = self.terms(state, teller, hearer, matter, report.value)
            return bool(
                self.sight.functions(topic.trusted_when)(state, hearer, given, hearer.place)
            )
        if own is None or own.chain or own.basis != "sight":
            return True
        has_changed = own.edition != beliefs.edition(state, matter)
        return has_changed or bool(state.imaginer and own.value != truth(state, matter))


def _is_in_person(me: Person | None, teller: Person, hearer: Person) -> bool:
    return teller is me or (teller.place is not None and teller.place == hearer.place)
