"""The desk's commands for trying other weights: by hand, or by a wish."""

from __future__ import annotations

import math
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from agents.diagnostics import listed, misuse
from agents.explaining.decision import Decision, WeighedOption
from agents.explaining.target import scoring_of
from agents.history.setup import Setting
from agents.model.parameters import Parameter, numerals, parameters, typed
from agents.takes import ENDING
from agents.tui.jobs import Job
from agents.tui.model.open_take import OpenTake
from agents.tui.process import spare_cores
from agents.tui.screens.dialogs import Form
from agents.tui.screens.layout import DeskLayout, omniscient
from agents.tui.subprocesses import answer_of

_MOST_FIELDS = 8


class TuningCommands(DeskLayout):
    _last_tweaked = ""

    @omniscient
    def action_tweak(self, way: int) -> None:
        """It keeps to one number, though that may stop being the one that counts for most."""
        with self.changing():
            found = self._weights()
            parameter = next((p for p in found if p.name == self._last_tweaked), found[0])
            setting = _tweaked(parameter, way)
            self._last_tweaked = setting.parameter.name
            self.desk.takes.retake([str(setting)], tweak=True)
            self._preface(f"{setting}. ")

    @omniscient
    def action_reweigh(self) -> None:
        with self.changing():
            fields = {each.name: typed(each.value) for each in self._weights()[:_MOST_FIELDS]}

            def accept(*values: str) -> None:
                pairs = zip(fields.items(), values, strict=True)
                if lines := [f"{name} = {new}" for (name, old), new in pairs if new != old]:
                    self.desk.takes.retake(lines)

            hint = "The story is told again from the start, as a new take."
            form = Form("Try other weights", fields, accept, hint)
            self.app.push_screen(form, lambda _: self.changed())

    def _weights(self) -> list[Parameter]:
        if (pick := self.why.pick) is None:
            raise misuse("there is no decision here yet", "Step to one with →.")
        if not (found := _weights_of(*pick)):
            hint = "Press e to edit it."
            if self.desk.world.actions[pick.row.action].supplied == "mingle":
                hint = "It is not in your file: change the weights of its rivals."
            raise misuse(f"{pick.label} has no plain number to change", hint)
        return found

    @omniscient
    def action_wish(self) -> None:
        days = str(self.desk.world.calendar.day(self.desk.t))
        hint = "Each is a condition or a story’s name, and one will do. The file is not changed."
        fields = {"Want": "", "Avoid": "", "Days": days}
        self.app.push_screen(Form("Make a wish", fields, self._wish, hint))

    def _wish(self, want: str, avoid: str, days: str) -> None:
        from agents.tools.sweep.sweeping import seconds_in
        from agents.tools.tuning.wishes import read_wishes

        take, wishes = self.desk.take, {"want": want, "avoid": avoid}
        if self.desk.errors:
            raise misuse("the world’s file has errors", "Mend them first.")
        if not (flags := [f"--{key}={text}" for key, text in wishes.items() if text]):
            raise misuse("there is no wish", "Type something to want, or to avoid.")
        read_wishes(take.loaded, filter(None, wishes.values()), True)
        try:
            length = float(days)
        except ValueError:
            raise misuse(f"`{days}` is not a number of days") from None
        seconds_in(length)
        flags += f"--days={length}", f"--jobs={spare_cores()}"

        async def search() -> Any:
            with TemporaryDirectory() as folder:
                path = Path(folder, f"wish{ENDING}")
                take.inputs.save(path)
                try:
                    return await answer_of("tune", path, *flags)
                except (OSError, ValueError):
                    hint = "Run `storyday tune` to see why."
                    raise misuse("the wish could not be tried", hint) from None

        self.jobs.launch("wish", Job("Wishing"), search, partial(self._grant, take))

    def _grant(self, take: OpenTake, found: dict[str, Any]) -> None:
        with self.changing():
            if take not in self.desk.takes:
                self.say("The story has changed since the wish was made. Press W to make it again.")
            elif not found["reached"]:
                self.say(f"No edit was found that does it. {_why_not(found)}", "bad")
            elif not found["changes"] and found["seed_with"] == take.inputs.seed:
                self.say("It already comes true in this take.", "good")
            else:
                self.desk.takes.switch(take)
                self.desk.takes.retake(found["setup"], found["seed_with"])
                edit = listed(found["setup"]) or "no edit"
                odds = f" in {found['after']:.0%} of seeds" if found["chance"] else ""
                self._preface(f"With {edit} it comes true{odds}. ")

    def _preface(self, text: str) -> None:
        """The notice of where the takes part is on its way, and would hide one of its own."""
        assert self.desk.takes.comparison
        self.desk.takes.comparison.preface = text
        self.say(text)


def _why_not(found: dict[str, Any]) -> str:
    """The proof, or else the last link of the first chain."""
    for wish in found["wishes"]:
        if wish["impossible"]:
            return f"{wish['impossible']}."
        chain, message = (wish["why_not"] or {}).get("hindrances"), ""
        while chain:
            chain, message = chain[0]["causes"], chain[0]["message"]
        if message:
            return f"{message}."
    return ""


def _weights_of(decision: Decision, row: WeighedOption) -> list[Parameter]:
    """Its base and weights, those that add most to its score first."""
    world = decision.state.world
    motives = scoring_of(decision, row)[0] if row.option else world.actions[row.action].motives
    products = {term.motive: abs(term.product) for term in row.terms}
    shares = [(term.weight, products.get(term.motive.span.text, 0.0)) for term in motives.terms]
    shares.append((motives.base, abs(row.base or 0)))
    by_node = {each.node: each for each in world.derived(parameters).values()}
    ranked = sorted(shares, key=lambda share: -share[1])
    return [by_node[node] for expr, _ in ranked for node in numerals(expr) if node in by_node]


def _tweaked(parameter: Parameter, way: int) -> Setting:
    """By a tenth; or for a number far from 1, by a step of its own size."""
    size = abs(parameter.value)
    step = 0.01 if 0 < size < 0.1 else 10 ** math.floor(math.log10(max(size, 0.5) / 5))
    return Setting(parameter, round(parameter.value + way * step, 9))
