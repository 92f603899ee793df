"""Every sentence that storyday itself adds to a diary or an export. A world can replace any.

A phrase may use the `$` words that its default has. `$~walks` and `${one|several}` agree with its
`$name`, or else with its `$count`.
"""

from __future__ import annotations

import re
from functools import lru_cache

from agents.clock import WEEKDAYS
from agents.dates import GREGORIAN
from agents.language import verbs
from agents.language.scene_phrases import SCENE_PHRASES

PHRASES = {
    # What people do
    "begins": "$name $~begins to $action.",
    "goes to": "$name $~goes to $place to $action.",
    "goes home": "$name $~goes $place to $action.",
    "sets out": "$name $~sets out for $place.",
    "joins": "$name $~joins $asker to $action.",
    "waits": "$name $~waits.",
    "finds": "$name $~finds $others already there.",
    "busy": "$name ($action)",
    "resolves": "$name $~resolves to $action.",
    "changes plans": "$name $~changes plans.",
    "achieves": "$name $~manages to $action.",
    "becomes": "$name $~becomes $trait.",
    "is no longer": "$name $~is no longer $trait.",
    "attends": "$name $~is at $occasion.",
    "comes late": "$name $~comes late to $occasion.",
    "attend": "attend $occasion",
    "opens": "$occasion $~begins.",
    "under way": "$occasion $~is under way.",
    # What goes wrong
    "in vain": "$name $~reaches $place, but $~cannot $action.",
    "thwarted": "$name $~cannot $action after all.",
    "interrupted": "$name $~is interrupted while trying to $action.",
    "stops short": "$name $~gets no further than $place.",
    "refused": "$name $~asks $others to $action, but $~is turned down.",
    "what if": "What if: $change.",
    # What people believe
    "has value": "$what $~is $value",
    "is so": "$what $~is so",
    "is not so": "$what $~is not so",
    "is what": "$subject $~is $what",
    "is not what": "$subject $~is not $what",
    "has what": "$subject $~has $what",
    "has no": "$subject $~has no $what",
    "there is": "there $~is $what",
    "there is no": "there $~is no $what",
    "is not true": "it $~is not true that $clause",
    "whose": "$subject’s $what",
    "toward": "$what toward $other",
    "is at": "$subject $~is in $place",
    "is held": "$holder $~has $subject",
    "is missing": "$subject $~is nowhere to be found",
    "is gone": "$subject $~is gone",
    # What people see and hear
    "is with": "$name $~is with $others.",
    "has begun": "$name $~has begun to $action.",
    "comes in": "$name $~comes in.",
    "passes": "$name $~passes through.",
    "glimpses": "Passing through $place, $name $~sees $others.",
    "speaks": "$name $~speaks.",
    "speaks to": "$name $~speaks to $others.",
    "says": "$name $~says, “$words”",
    "talk": "talk",
    "talk to": "talk to $others",
    "hears": "$name $~hears from $teller that $news.",
    "remembers": "$name $~remembers: $memory.",
    "discovers": "$name $~discovers that $news.",
    "is deceived": "$name $~believes $teller’s lie.",
    "is undeceived": "$name no longer $~believes $teller’s lie.",
    # A chapter
    "leaves": "$name $~leaves.",
    "comes back": "$name $~comes back.",
    "steps out": "$name $~leaves, and after a while $~comes back.",
    "comes and goes": "$name $~comes and $~goes.",
    "arrives": "$name $~arrives.",
    "goes": "$name $~goes $place.",
    "moves": "$name $~goes to $place.",
    "returns": "$name $~goes back to $place.",
    "finds in": "In $place, $name $~finds $others.",
    "is found": "$name $~is in $place when $visitor ${comes|comes|came} in.",
    "is there": "$name $~is there.",
    "the others": "the others",
    "it is": "It $~is $time.",
    "time passes": "$time $~comes.",
    "is in": "$name $~is in $place.",
    "is on": "$name $~is on $place.",
    "reaches": "$name $~reaches $place.",
    # Whereabouts
    "whereabouts heading": "Whereabouts",
    "offstage": "offstage",
    "unaware": "$~notices nothing",
    # Lines that stand for several
    "likewise": "Likewise $name.",
    "goes on": "$name $~goes on as before.",
    "continues": "$name $~continues to $actions.",
    "wait": "wait",
    "make for": "make for $place",
    "try": "try to $action",
    "turn aside": "turn aside",
    "twice": "twice",
    "times": "$count times",
    "until": "until $time",
    "some until": "some until $time",
    # Names, lists and values
    "the place": "the $place",
    "with roles": "$action ($roles)",
    "and": "$first and $last",
    "comma": ", ",
    "numbered": "$first to $last",
    "others": "$count others",
    "a": "a $thing",
    "an": "an $thing",
    **{word: word for word in ("nobody", "nothing", "nowhere", "here", "yes", "no", "endless")},
    "seconds": "${a second|$count seconds}",
    "minutes": "${a minute|$count minutes}",
    "hours": "${an hour|$count hours}",
    "days": "${a day|$count days}",
    "no time": "no time",
    "ages": "ages",
    # Headings
    **{weekday.lower(): weekday for weekday in WEEKDAYS},
    "day": "$weekday, day $count",
    "moment": "day $count $time",
    **{month.lower(): month for month in GREGORIAN.names},
    "date": "$day $month $year",
    "dated day": "$weekday, $date",
    "dated moment": "$date $time",
    "period": "From $first to $last, seed $seed",
    "point of view": "As $name saw it",
    "the end": "The end.",
    # The summary
    "action column": "action",
    "hours column": "hours",
    "travelling": "travelling",
    "waiting": "waiting",
    # The calendar
    "appointment": "$name: $action",
    # Fountain
    "outline": "A scene outline",
    "later": "$name from $time",
    **{word: word for word in ("somewhere", "morning", "afternoon", "evening", "night")},
    # HTML
    "cast": "With $name",
    "part": "$name as $part",
    "from to": "$first to $last",
    "on the way": "on the way to $place",
    "not plotted": "${One other is|The other $count are} not plotted.",
    **{f"{word} heading": word.title() for word in ("days", "stories", "timeline", "motives")},
    "stats heading": "Stats",
    **SCENE_PHRASES,
}

FORMS = re.compile(r"\$\{([^{}|]*\|[^{}]*)\}")
_INFLECTED = re.compile(rf"\$\$|{verbs.MARKED.pattern}|{FORMS.pattern}")
#: What `untold` can leave out.
ASIDES = {
    "journeys": ("sets out", "stops short"),
    "setbacks": ("in vain", "thwarted", "interrupted"),
    "plans": ("resolves", "changes plans", "achieves"),
    "waiting": ("waits",),
    "news": ("hears", "discovers", "is deceived", "is undeceived"),
}
#: As in a text, `$$` is a dollar sign, and braces part a word from the letters after it.
PLACEHOLDER = re.compile(r"\$(?:\$|([^\W\d_]+)|\{([^{}]*)\})")


@lru_cache(maxsize=1024)
def inflected(template: str, several: bool, is_past: bool) -> str:
    """With one form in place of each verb, and of each choice of forms."""

    def one_form(match: re.Match[str]) -> str:
        if match[0] == "$$":
            return match[0]
        forms = verbs.forms_of(match[1]) if match[1] else verbs.split(match[2])
        return forms.in_tense(is_past)[several]

    return _INFLECTED.sub(one_form, template)


def placeholders(key: str) -> list[str]:
    """The `$` words that a phrase may use."""
    return list(dict.fromkeys(re.findall(r"\$(\w+)", PHRASES[key])))
