"""Every key of a world file. The reader, the schema and the merging of files all go by these."""

from __future__ import annotations

from collections.abc import Iterable

from agents.language.phrases import ASIDES, PHRASES
from agents.loading.shapes import (
    Data,
    Effects,
    Key,
    ListOf,
    Named,
    Prose,
    Removable,
    Shape,
    Signs,
    Table,
    Value,
    ValueOr,
    Version,
    YesOrNo,
    shape_under,
    table_of,
)


def _like(*examples: str) -> Value:
    return Value(examples)


_VALUE = Value()
_VALUES = ListOf(_VALUE)
_NAMED_VALUES = Named(_VALUE)
_WINDOWS = ListOf(_like("09:00..17:00", "1 December..6 January"))

# Texts

_RETELL = _like("1 week", "never")
VARIANT = Table(
    "variant",
    Key("when", _VALUES, "Conditions on which it fits, and comes before those with none."),
    Key("retell", _RETELL, "How long it rests after anyone tells it.", otherwise="the goal's"),
    Key("once", YesOrNo(), "Whether it is told only once in the story.", "no"),
    Key("text", ListOf(Prose()), "Its words. A list gives several variants with these rules."),
)
_TEXTS = ListOf(ValueOr(VARIANT))

# Values

VARIABLE = Table(
    "variable",
    Key("start", _VALUE, "The value at first.", otherwise="0, or the first word of `one of`"),
    Key("range", ListOf(_like("0..1")), "The least and the most it can be: `0..1`."),
    Key("drift", _VALUE, "Its change per hour; an expression. Motives and stats only."),
    Key("one of", _VALUES, "The words that it can be."),
)
MOTIVE = Table(
    "motive",
    *VARIABLE.values(),
    Key("who", _VALUES, "The names or tags of those who have it.", otherwise="all"),
    Key("because", _TEXTS, "A phrase for their point of view, when this is their chief reason."),
)
RELATION = Table(
    "relation",
    *VARIABLE.values(),
    Key("toward", _like("people", "places", "things"), "What each has a value for.", "people"),
    Key("mutual", YesOrNo(), "Whether it is the same both ways, as kinship is.", "no"),
)
BELIEF = Table(
    "belief",
    Key("assumed", _VALUE, "What one thinks with no news.", otherwise="its true start"),
    Key("known by", _VALUES, "The names or tags of those who start with the truth."),
    Key("on sight", ListOf(_like("yes", "no")), "A condition on which being there is seeing it."),
    Key("trusted when", _VALUES, "The hearer's condition for taking `teller`'s word for `claim`."),
    Key("forgotten after", _like("2 days", "never"), "How long it is remembered."),
    Key("on learning", Effects(), "Effects for a believer whom word or sight gives a new `claim`."),
    Key("text", Prose(), "What `$matter` gives, as the actor believes."),
)

# Places, things and secrets

_VARIABLES = Named(ValueOr(VARIABLE))
_CALLED = Key(
    "called", _VALUE, "The name that prose and the desk show. Changing it changes no story."
)
_ABOUT = Key("about", Prose(), "A description, for the desk and the exports. It changes no story.")
_DATA = Key("data", Data(), "Anything for a host, such as an animation. It changes no story.")
_TAGS = Key("tags", _VALUES, "Words to ask about with `is`.")
_FACTS = Key("facts", _VARIABLES, "Its own values. The first use declares each.")

PLACE = Table(
    "place",
    _TAGS,
    Key("open", _WINDOWS, "When actions can start here.", otherwise="always"),
    _FACTS,
    Key("private", YesOrNo(), "Whether those here are out of one another's sight.", "no"),
    _CALLED,
    _ABOUT,
    _DATA,
)
MAP = Table(
    "map",
    Key("step", _like("1 min", "2 s"), "The time from a square to the next.", "1 min"),
    Key("key", Signs(), "For each sign, a declared place or some tags."),
    Key("rows", _VALUES, "A text for each row. A sign that is not in `key` is a wall."),
)
THING = Table(
    "thing",
    _TAGS,
    _FACTS,
    Key("place", _VALUE, "Where it lies at first.", otherwise="the first place"),
    Key("holder", _VALUE, "Who holds it at first.", "nobody"),
    _CALLED,
    _ABOUT,
    _DATA,
)
SECRET = Table(
    "secret",
    Key("known by", _VALUES, "The names or tags of those who know it at first."),
    Key("text", Prose(), "How the diary words it.", otherwise="its name"),
    _TAGS,
    _FACTS,
)

# Traits and memories

TRAIT = Table(
    "trait",
    Key("personality", _NAMED_VALUES, "Factors on its bearer's scores, by action or tag."),
    Key("opposite", _VALUES, "The trait that is lost when this one is gained."),
)
MEMORY = Table(
    "memory",
    Key("feelings", _NAMED_VALUES, "What it adds to its holder's numbers: `esteem: -0.3`."),
    Key("text", Prose(), "A clause that says what is remembered.", otherwise="its name"),
    Key("lasts", _like("10 days"), "How long it holds in full.", otherwise="for ever, or 0"),
    Key("fades", _like("50 days"), "How long it then takes to fade.", otherwise="it ends at once"),
    Key("stacks", _VALUE, "How many one may hold about one `other`.", "3"),
)

# Characters

CHANNEL = Table(
    "channel",
    Key("pick", _like("best", "weighted"), "The best option, or one near it at random.", "best"),
    Key("within", _VALUE, "The share of the best score that `weighted` admits.", "0.8"),
    Key("ties", _like("first", "random"), "Which of equal options wins.", "first"),
    Key("threshold", _VALUE, "The score that lets a rank shut out lower ones.", "0.05"),
    Key(
        "rethink",
        _like("10 min", "never"),
        "How often to choose again during an action. It may be an expression.",
        "never",
    ),
    Key("inertia", _VALUE, "Added to the score of the unfinished action.", "0"),
    Key("commitment", _VALUE, "Added as well, early in an action or while it is `committed`.", "0"),
    Key("commit for", _like("1 min"), "How long `commitment` lasts.", "1 min"),
)
CHOICE = Table(
    "choice",
    *CHANNEL.values(),
    Key("channels", Named(CHANNEL), "The same settings, for one channel."),
)
OWN_STAT = Table(
    "own",
    Key("start", _VALUE, "This character's value at first."),
    Key("drift", _VALUE, "This character's change per hour."),
)
OWN_MOTIVE = Table(
    "own-motive",
    *OWN_STAT.values(),
    Key("because", _TEXTS, "This character's phrase for it, as a reason."),
)
CHARACTER = Table(
    "character",
    Key(
        "pronouns", ListOf(_like("she", "he", "they", "it")), "One word, or all five forms.", "they"
    ),
    Key("place", _VALUE, "Where they start.", otherwise="the first place"),
    Key("born", _like("3 May 1790"), "The date that gives their `age`.", otherwise="an age of 30"),
    Key("tags", _VALUES, "Words to ask about with `is`, and to name in `who`."),
    Key("traits", _VALUES, "What they are like at first, from the world's `traits`."),
    Key("stats", Named(ValueOr(OWN_STAT)), "Their own starting stats."),
    Key("motives", Named(ValueOr(OWN_MOTIVE)), "Their own starting motives."),
    Key(
        "relations", Named(_NAMED_VALUES), "Toward others: `grudge: {Ann: 0.4}`, `kin: [Ann, Bo]`."
    ),
    Key("actions", _VALUES, "The actions they start with, in place of the usual ones."),
    Key("like", _VALUES, "The types that they take after."),
    Key("count", _VALUE, "Makes a numbered crowd of this many."),
    Key("personality", _NAMED_VALUES, "Factors on their scores, by action or tag."),
    Key("choice", CHOICE, "How they pick among scored options."),
    Key("offstage", YesOrNo(), "Whether they stay out of the story until they enter.", "no"),
    _CALLED,
    _ABOUT,
    _DATA,
)

# Effects

BRANCH = Table(
    "branch",
    Key("if", _VALUES, "A condition."),
    Key("then", Effects(), "Effects if it holds."),
    Key("else", Effects(), "Effects if it does not."),
)
LOOP = Table(
    "loop",
    Key("for each", _like("p in people here"), "A group, perhaps with a `where`."),
    Key("do", Effects(), "Effects for each member."),
)
SAY = Table("say", Key("say", _TEXTS, "A line for the diary. A list gives variants."))


def is_saying(key: str) -> bool:
    """Whether a folded key among effects is `say`, or `x says`."""
    return key == "say" or (key.endswith(" says") and not key.startswith("say "))


# Actions

TERM = Table(
    "term",
    Key("weight", _VALUE, "What the motive is multiplied by.", "1"),
    Key("curve", _like("quadratic", "sigmoid"), "A named curve, or an expression in `x`."),
)

_MEANS = Key("means", _VALUES, "Conditions that must all hold.")
_MOTIVES = Key("motives", Named(ValueOr(TERM)), "Why one would: `motive: weight`.")
_BASE = Key("base", _VALUE, "Added to the score.", "0")
_TEXT = Key("text", _TEXTS, "What the diary says. A list gives variants.")
_COLLECTION = _like("people", "people here", "places", "things", "news")

INVITATION = Table(
    "invitation",
    _MEANS,
    _MOTIVES,
    _BASE,
    Key("open to all", YesOrNo(), "Whether one may join who would never start it.", "no"),
)
SETBACK = Table("setback", Key("effects", Effects(), "Effects in place of the goal's."), _TEXT)
GOAL = Table(
    "goal",
    Key("at", _VALUE, "The place.", otherwise="wherever the actor is"),
    Key("takes", _like("30 min", "until 17:00"), "How long it lasts.", "30 min"),
    Key("costs", Effects(), "Effects as it starts."),
    Key("during", _NAMED_VALUES, "Changes per hour while it lasts, in place of the usual drift."),
    Key("effects", Effects(), "Effects as it finishes."),
    _TEXT,
    Key("stop when", _VALUES, "A condition that finishes it early."),
    Key("committed", YesOrNo(), "Whether `commitment` lasts throughout.", "no"),
    Key("interrupted", SETBACK, "What happens if it is cut short."),
    Key("joins", Named(ValueOr(INVITATION)), "The roles or characters asked to join."),
    Key("refused", SETBACK, "What happens if one who is asked declines."),
    Key("while", _VALUES, "Conditions that must go on holding, or it is interrupted."),
    Key("achieve", _VALUES, "Conditions to bring about by a plan, in place of something to do."),
    Key("within", _like("1 day"), "How far ahead the plan may reach.", "1 day"),
    Key("unaware", YesOrNo(), "Whether the actor notices nothing meanwhile, as in sleep.", "no"),
    Key("unseen", YesOrNo(), "Whether others miss this action, and what it changes.", "no"),
    Key("seen as", _TEXTS, "What a bystander's point of view has in place of `text`."),
    Key("retell", _RETELL, "How long each variant of its texts rests after it is told."),
    Key("thought", _TEXTS, "What the actor thinks, shown only in their point of view."),
)
ACTION = Table(
    "action",
    _MEANS,
    Key("hours", _WINDOWS, "When it may start."),
    Key("once", YesOrNo(), "Whether each character may do it only once.", "no"),
    Key("cooldown", _like("2 days"), "How long one must wait, after doing it or being refused."),
    _MOTIVES,
    _BASE,
    Key("goal", GOAL, "Where, for how long and with what result."),
    Key("roles", Named(_COLLECTION), "Whom or what: `friend: people where …`."),
    Key("who", _VALUES, "The names or tags of those who start with it.", otherwise="everyone"),
    Key("locked", YesOrNo(), "Whether it must be gained first.", "no"),
    Key("tags", _VALUES, "Words for personalities and stories to name it by."),
    Key("considerations", _NAMED_VALUES, "Labelled factors from 0 to 1 that multiply the score."),
    Key("rank", _VALUE, "A higher rank with a score worth having shuts out the lower ones.", "0"),
    Key("channel", _like("body"), "Actions on different channels run at the same time.", "body"),
    Key("step", _like("only", "never", "also"), "When it is a step of a plan.", "also"),
    Key("effort", _like("30 min"), "What it weighs as a step of a plan.", otherwise="its `takes`"),
    _DATA,
)

# Events and stories

ATTEND = Table(
    "attend",
    _MEANS,
    _MOTIVES,
    Key("base", _VALUE, "Added to the score, which must be above 0.5.", "1"),
    Key("rank", _VALUE, "Only what has a higher rank can take a guest away.", "0"),
)
EVENT = Table(
    "event",
    Key(
        "at",
        ListOf(_like("day 2 14:00", "Friday 18:00", "06:00", "29 September 20:00")),
        "When it happens.",
    ),
    Key("when", _VALUES, "A condition. With no `at`, the event happens as this turns true."),
    Key("once", YesOrNo(), "Whether it happens only the first time.", "no"),
    Key("effects", Effects(), "What it changes."),
    _TEXT,
    Key("where", _VALUE, "Its place. Only those who are aware there know of it."),
    Key("roles", Named(_like("people", "places", "news")), "Whom or what it is scheduled with."),
    Key("locked", YesOrNo(), "Whether it happens only when an effect schedules it.", "no"),
    Key("lasts", _like("4 h"), "How long it goes on. This makes it an occasion."),
    Key("guests", _VALUES, "Names, tags, roles, or `people where …`.", otherwise="everyone"),
    Key("attend", ATTEND, "Whether a guest can, and would, go to it."),
    Key("tags", _VALUES, "Words for personalities and stories to name going to it by."),
)
BEAT = Table(
    "beat",
    Key("name", _VALUE, "What reports call it.", otherwise="what it matches"),
    Key("action", _VALUE, "An action or a tag, perhaps after `refused`."),
    Key("event", _VALUE, "An event."),
    Key("when", _VALUES, "A condition. The beat is the first moment at which it holds."),
    Key("who", _VALUE, "A character, or a word for a part to be cast."),
    Key("roles", _NAMED_VALUES, "Who or what fills the action's, or the event's, roles."),
    Key("from", _like("day 3", "1 February"), "The earliest that it may happen."),
    Key("by", _like("day 5", "1 April"), "The latest. A day with no time takes in all of it."),
)
STORY = Table(
    "story",
    Key("beats", ListOf(ValueOr(BEAT)), "What must happen, in order."),
    Key("unless", ListOf(ValueOr(BEAT)), "What must not come between the first beat and the last."),
    Key("within", _like("3 days"), "The longest it may take."),
)

# The whole

_PHRASES = Table("phrases", *(Key(name, _VALUE, "", text) for name, text in PHRASES.items()))

WORLD = Table(
    "world",
    Key("format", Version(), "The version of the file format: 1."),
    Key("include", ListOf(_like("daily life", "cast.yaml")), "Kits and files to build on."),
    Key("title", Prose(), "What the story is called.", otherwise="the file's name"),
    Key(
        "start",
        _like("Monday 06:00", "1 September 1811 06:00"),
        "When day 1 begins. A date here gives the world dates.",
        "Monday 06:00",
    ),
    Key(
        "calendar",
        Named(_like("30")),
        "Months of the world's own, and their days.",
        otherwise="the Gregorian calendar",
    ),
    Key("idle", _like("15 min"), "How long one waits with nothing to do.", "15 min"),
    Key("facts", _VARIABLES, "Values that belong to the whole world."),
    Key("stats", _VARIABLES, "Values that each character has."),
    Key(
        "motives",
        Named(ValueOr(MOTIVE)),
        "Numbers that each character has, and that drive actions.",
    ),
    Key(
        "relations",
        Named(ValueOr(RELATION)),
        "Values that each character has toward each other one, or each place or thing.",
    ),
    Key("definitions", _NAMED_VALUES, "Names for expressions: `alone: count(people here) == 0`."),
    Key("places", Named(PLACE), "Where characters can be."),
    Key("paths", Named(_NAMED_VALUES), "Journeys, both ways: `hall: {kitchen: 10 min}`."),
    Key("map", MAP, "Places and paths, drawn as rows of signs."),
    Key("characters", Named(CHARACTER), "The cast, in the order in which they take turns."),
    Key("actions", Named(Removable(ACTION)), "What can be done: means, motives and goal."),
    Key("every action", ACTION, "Keys for each action in this file that does not give them."),
    Key("turns", _like("cast", "best first"), "Who goes first when several are free.", "cast"),
    Key("choice", CHOICE, "How everyone picks among scored options."),
    Key("types", Named(CHARACTER), "What several characters share; they name one with `like`."),
    Key("traits", Named(TRAIT), "What people can be like, and how that bends their choices."),
    Key("memories", Named(MEMORY), "Named reasons for feelings, which can fade."),
    Key("things", Named(THING), "Props that lie somewhere or are held."),
    Key("secrets", Named(SECRET), "What some know and others may learn."),
    Key("beliefs", Named(BELIEF), "The values that people can be wrong about."),
    Key("events", Named(Removable(EVENT)), "What happens at a time, or on a condition."),
    Key("stories", Named(Removable(STORY)), "Patterns of actions for `storyday sift` to find."),
    Key("language", _like("en", "fr"), "The code of the language that it is written in."),
    Key(
        "tense",
        _like("present", "past"),
        "The tense of storyday's sentences, and of `$~verbs`.",
        "present",
    ),
    Key("untold", ListOf(_like(*ASIDES)), "Kinds of storyday's own sentences to leave out."),
    Key("phrases", _PHRASES, "Your words for the sentences that storyday adds."),
)

#: Out of line among names, these are taken for a slip. Any other key is a name there, so that a
#: new key takes no name from a world. Like `KEYWORDS`, the list is closed.
RESERVED = frozenset({"start", "range", "drift", "one of", "weight", "curve"})


def _tables_in(shape: Shape) -> dict[str, Table]:
    if isinstance(shape, ListOf):
        return _tables_in(shape.item)
    if isinstance(shape, Named):
        return _tables_in(shape.entry)
    table = table_of(shape)
    found = {table.name: table} if table else {}
    for key in table.values():
        found |= _tables_in(key.shape)
    return found


#: By name. Effects hold effects, so theirs are listed apart.
TABLES = _tables_in(WORLD) | _tables_in(BRANCH) | _tables_in(LOOP) | _tables_in(SAY)
#: The keys whose values are a writer's own words.
PROSE = frozenset(
    key.name
    for table in TABLES.values()
    for key in table.values()
    if key.shape in (Prose(), _TEXTS)
)


def is_prose(key: str) -> bool:
    return key in PROSE or is_saying(key)


def has_keys(path: Iterable[str]) -> bool:
    """Whether the format's keys, and not a writer's names, stand under these nested keys."""
    shape: Shape = WORLD
    for key in path:
        if isinstance(shape, Effects) or shape == _TEXTS:
            return True
        if key != "<<":
            shape = shape_under(shape, key)
    return isinstance(shape, Effects) or shape == _TEXTS or bool(table_of(shape))
