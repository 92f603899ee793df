"""The JSON Schema of a world file, with which editors complete and underline as one types.

It knows the shapes and the keys. Names and expressions are beyond a schema: the loader checks them.
"""

from __future__ import annotations

from typing import Any

from agents.language.phrases import PHRASES

Schema = dict[str, Any]

_VALUE: Schema = {"type": ["string", "number", "boolean", "null"]}
_YES_NO: Schema = {"type": ["boolean", "string", "null"], "examples": ["yes", "no"]}
_CALLED = _VALUE, "The name that prose and the desk show. Changing it changes no story."


def schema() -> Schema:
    """A JSON Schema (draft 7, which editors know best) for a world file."""
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A storyday world",
        **_world(),
        "type": "object",
        "definitions": {**_state(), **_cast(), **_actions(), **_effects(), **_plot()},
    }


def _keys(keys: dict[str, tuple[Schema, str]]) -> Schema:
    """A mapping with the format's own keys. Other capitals are let through, but not offered."""
    any_case = "|".join("".join(f"[{c}{c.upper()}]" for c in key) for key in keys)
    return {
        "type": ["object", "null"],
        "properties": {
            # Draft 7 ignores whatever stands beside a `$ref`.
            key: {"description": about, **({"allOf": [shape]} if "$ref" in shape else shape)}
            for key, (shape, about) in keys.items()
        },
        "patternProperties": {f"^(<<|{any_case.replace('[  ]', '[ _]')})$": True},
        "additionalProperties": False,
    }


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _list(item: Schema = _VALUE) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _named(value: Schema = _VALUE) -> Schema:
    return _list({"anyOf": [{"type": "object", "additionalProperties": value}, _VALUE]})


def _value_or(shape: Schema) -> Schema:
    return {"anyOf": [shape, _VALUE]}


def _or_no(shape: Schema) -> Schema:
    """`no` leaves out what an included file has."""
    return {"anyOf": [shape, {"enum": [False, "no", "No", "NO"]}]}


def _like(*examples: str) -> Schema:
    return {**_VALUE, "examples": list(examples)}


def _world() -> Schema:
    variables, characters = _named(_value_or(_ref("variable"))), _named(_ref("character"))
    phrases = {key: (_VALUE, f"Default: {text}") for key, text in PHRASES.items()}
    return _keys(
        {
            "format": ({"enum": [1, "1", None]}, "The version of the file format: 1."),
            "include": (_list(_like("daily life", "cast.yaml")), "Kits and files to build on."),
            "title": (_VALUE, "What the story is called."),
            "start": (_like("Monday 06:00"), "When day 1 begins. Default: Monday 06:00."),
            "idle": (_like("15 min"), "How long one waits with nothing to do. Default: 15 min."),
            "facts": (variables, "Values that belong to the whole world."),
            "stats": (variables, "Values that each character has."),
            "motives": (
                _named(_value_or(_ref("motive"))),
                "Numbers that each character has, and that drive actions.",
            ),
            "relations": (variables, "Values that each character has toward each other one."),
            "places": (_named(_ref("place")), "Where characters can be."),
            "paths": (_named(_named()), "Journeys, both ways: `hall: {kitchen: 10 min}`."),
            "map": (_ref("map"), "Places and paths, drawn as rows of signs."),
            "characters": (characters, "The cast, in the order in which they take turns."),
            "actions": (
                _named(_or_no(_ref("action"))),
                "What can be done: means, motives and goal.",
            ),
            "turns": (_like("cast", "best first"), "Who goes first when several are free."),
            "choice": (_ref("choice"), "How everyone picks among scored options."),
            "types": (characters, "What several characters share; they name one with `like`."),
            "things": (_named(_ref("thing")), "Props that lie somewhere or are held."),
            "secrets": (_named(_ref("secret")), "What some know and others may learn."),
            "beliefs": (_named(_ref("belief")), "The values that people can be wrong about."),
            "events": (_named(_or_no(_ref("event"))), "What happens at a time, or on a condition."),
            "stories": (
                _named(_or_no(_ref("story"))),
                "Patterns of actions for `storyday sift` to find.",
            ),
            "language": (_like("en", "fr"), "The code of the language that it is written in."),
            "phrases": (_keys(phrases), "Your words for the sentences that storyday adds."),
        }
    )


def _state() -> dict[str, Schema]:
    tags = _list(), "Words to ask about with `is`."
    facts = _named(_value_or(_ref("variable"))), "Its own values. The first use declares each."
    variable = {
        "start": (_VALUE, "The value at first. Default: 0, or the first word of `one of`."),
        "range": (_list(_like("0..1")), "The least and the most it can be: `0..1`."),
        "drift": (_VALUE, "Its change per hour; an expression. Motives and stats only."),
        "one of": (_list(), "The words that it can be."),
    }
    motive = variable | {
        "who": (_list(), "The names or tags of those who have it. Default: all."),
        "because": (_list(), "A phrase for their point of view, when this is their chief reason."),
    }
    grid = {
        "step": (_like("1 min", "2 s"), "The time from a square to the next. Default: 1 min."),
        "key": ({"type": ["object", "null"]}, "For each sign, a declared place or some tags."),
        "rows": (_list(), "A text for each row. A sign that is not in `key` is a wall."),
    }
    place = {
        "called": _CALLED,
        "tags": tags,
        "open": (_list(_like("09:00..17:00")), "When actions can start here. Default: always."),
        "facts": facts,
        "private": (_YES_NO, "Whether those here are out of one another's sight."),
    }
    thing = {
        "called": _CALLED,
        "tags": tags,
        "facts": facts,
        "place": (_VALUE, "Where it lies at first."),
        "holder": (_VALUE, "Who holds it at first."),
    }
    secret = {
        "known by": (_list(), "The names or tags of those who know it at first."),
        "text": (_VALUE, "How the diary words it."),
        "tags": tags,
        "facts": facts,
    }
    belief = {
        "assumed": (_VALUE, "What one thinks with no news. Default: its true start."),
        "known by": (_list(), "The names or tags of those who start with the truth."),
        "on sight": (_list(_like("yes", "no")), "A condition on which being there is seeing it."),
        "trusted when": (_list(), "The hearer's condition for taking `teller`'s word for `claim`."),
        "forgotten after": (_like("2 days", "never"), "How long it is remembered."),
        "text": (_VALUE, "What `$matter` gives, as the actor believes."),
    }
    shapes = {"variable": variable, "motive": motive, "place": place, "map": grid}
    shapes |= {"thing": thing, "secret": secret, "belief": belief}
    return {name: _keys(keys) for name, keys in shapes.items()}


def _cast() -> dict[str, Schema]:
    own = {
        "start": (_VALUE, "This character's value at first."),
        "drift": (_VALUE, "This character's change per hour."),
    }
    own_motive = own | {"because": (_list(), "This character's phrase for it, as a reason.")}
    character = {
        "called": _CALLED,
        "pronouns": (_list(_like("she", "he", "they", "it")), "One word, or all five forms."),
        "place": (_VALUE, "Where they start. Default: the first place."),
        "tags": (_list(), "Words to ask about with `is`, and to name in `who`."),
        "stats": (_named(_value_or(_ref("own"))), "Their own starting stats."),
        "motives": (_named(_value_or(_ref("own-motive"))), "Their own starting motives."),
        "relations": (_named(_named()), "Toward others at first: `grudge: {Ann: 0.4}`."),
        "actions": (_list(), "The actions they start with, in place of the usual ones."),
        "like": (_list(), "The types that they take after."),
        "count": (_VALUE, "Makes a numbered crowd of this many."),
        "personality": (_named(), "Factors on their scores, by action or tag."),
        "choice": (_ref("choice"), "How they pick among scored options."),
        "offstage": (_YES_NO, "Whether they stay out of the story until they enter."),
    }
    choice = {
        "pick": (_like("best", "weighted"), "The best option, or one near it at random."),
        "within": (_VALUE, "The share of the best score that `weighted` admits. Default: 0.8."),
        "ties": (_like("first", "random"), "Which of equal options wins."),
        "threshold": (_VALUE, "The score that lets a rank shut out lower ones. Default: 0.05."),
        "rethink": (_like("10 min", "never"), "How often to choose again during an action."),
        "inertia": (_VALUE, "Added to the score of the unfinished action."),
        "commitment": (_VALUE, "Added as well, early in an action or while it is `committed`."),
        "commit for": (_like("1 min"), "How long `commitment` lasts. Default: 1 min."),
    }
    channels = {"channels": (_named(_ref("channel")), "The same settings, for one channel.")}
    shapes = {"own": own, "own-motive": own_motive, "character": character, "channel": choice}
    return {name: _keys(keys) for name, keys in (shapes | {"choice": choice | channels}).items()}


def _actions() -> dict[str, Schema]:
    effects, collections = (
        _list(_ref("effect")),
        ("people", "people here", "places", "things", "news"),
    )
    weighing = {
        "means": (_list(), "Conditions that must all hold."),
        "motives": (_named(_value_or(_ref("term"))), "Why one would: `motive: weight`."),
        "base": (_VALUE, "Added to the score. Default: 0."),
    }
    action = weighing | {
        "hours": (_list(_like("09:00..17:00")), "When it may start."),
        "goal": (_ref("goal"), "Where, for how long and with what result."),
        "roles": (_named(_like(*collections)), "Whom or what: `friend: people where …`."),
        "who": (_list(), "The names or tags of those who start with it. Default: everyone."),
        "locked": (_YES_NO, "Whether it must be gained first."),
        "tags": (_list(), "Words for personalities and stories to name it by."),
        "considerations": (_named(), "Labelled factors from 0 to 1 that multiply the score."),
        "rank": (_VALUE, "A higher rank with a score worth having shuts out the lower ones."),
        "channel": (_like("body"), "Actions on different channels run at the same time."),
        "step": (_like("only", "never"), "Whether it is only ever, or never, a step of a plan."),
        "effort": (_like("30 min"), "What it weighs as a step of a plan. Default: its `takes`."),
    }
    goal = {
        "at": (_VALUE, "The place. Default: wherever the actor is."),
        "takes": (_like("30 min", "until 17:00"), "How long it lasts. Default: 30 min."),
        "costs": (effects, "Effects as it starts."),
        "during": (_named(), "Changes per hour while it lasts, in place of the usual drift."),
        "effects": (effects, "Effects as it finishes."),
        "text": (_list(), "What the diary says. A list gives variants."),
        "stop when": (_list(), "A condition that finishes it early."),
        "committed": (_YES_NO, "Whether `commitment` lasts throughout."),
        "interrupted": (_ref("setback"), "What happens if it is cut short."),
        "joins": (_named(_value_or(_ref("invitation"))), "The roles or characters asked to join."),
        "refused": (_ref("setback"), "What happens if one who is asked declines."),
        "unaware": (_YES_NO, "Whether the actor notices nothing meanwhile, as in sleep."),
        "unseen": (_YES_NO, "Whether others miss this action, and what it changes."),
        "thought": (_list(), "What the actor thinks, shown only in their point of view."),
        "while": (_list(), "Conditions that must go on holding, or it is interrupted."),
        "achieve": (_list(), "Conditions to bring about by a plan, in place of something to do."),
        "within": (_like("1 day"), "How far ahead the plan may reach. Default: 1 day."),
    }
    term = {
        "weight": (_VALUE, "What the motive is multiplied by. Default: 1."),
        "curve": (_like("quadratic", "sigmoid"), "A named curve, or an expression in `x`."),
    }
    setback = {"effects": (effects, "Effects in place of the goal's."), "text": goal["text"]}
    shapes = {"action": action, "goal": goal, "term": term, "setback": setback}
    return {name: _keys(keys) for name, keys in (shapes | {"invitation": weighing}).items()}


def _effects() -> dict[str, Schema]:
    effects = _list(_ref("effect"))
    branch = {
        "if": (_list(), "A condition."),
        "then": (effects, "Effects if it holds."),
        "else": (effects, "Effects if it does not."),
    }
    loop = {
        "for each": (_like("p in people here"), "A group, perhaps with a `where`."),
        "do": (effects, "Effects for each member."),
    }
    effect = {"anyOf": [_VALUE, _ref("branch"), _ref("loop")]}
    return {"effect": effect, "branch": _keys(branch), "loop": _keys(loop)}


def _plot() -> dict[str, Schema]:
    beats = _list(_value_or(_ref("beat")))
    event = {
        "at": (_list(_like("day 2 14:00", "Friday 18:00", "06:00")), "When it happens."),
        "when": (_list(), "A condition. With no `at`, the event happens as this turns true."),
        "where": (_VALUE, "Its place. Only those who are aware there know of it."),
        "once": (_YES_NO, "Whether it happens only the first time."),
        "effects": (_list(_ref("effect")), "What it changes."),
        "text": (_list(), "What the diary says. A list gives variants."),
    }
    story = {
        "beats": (beats, "The finished actions that make it, in order."),
        "unless": (beats, "What must not come between the first beat and the last."),
        "within": (_like("3 days"), "The longest it may take."),
    }
    beat = {
        "action": (_VALUE, "An action or a tag, perhaps after `refused`."),
        "who": (_VALUE, "A character, or a word for a part to be cast."),
        "roles": (_named(), "Who or what fills the action's roles."),
    }
    return {"event": _keys(event), "story": _keys(story), "beat": _keys(beat)}
