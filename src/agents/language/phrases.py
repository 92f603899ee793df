"""Every sentence that storyday itself adds to a diary or an export. A world can replace any.

A phrase may use the `$` words that its default has. `${one|several}` agrees with its `$name`, or
else with its `$count`.
"""

from __future__ import annotations

import re

from agents.clock import WEEKDAYS

PHRASES = {
    # What people do
    "begins": "$name ${begins|begin} to $action.",
    "goes to": "$name ${goes|go} to $place to $action.",
    "goes home": "$name ${goes|go} $place to $action.",
    "sets out": "$name ${sets|set} out for $place.",
    "joins": "$name ${joins|join} $asker to $action.",
    "waits": "$name ${waits|wait}.",
    "finds": "$name ${finds|find} $others already there.",
    "busy": "$name ($action)",
    "resolves": "$name ${resolves|resolve} to $action.",
    "changes plans": "$name ${changes|change} plans.",
    "achieves": "$name ${manages|manage} to $action.",
    "becomes": "$name ${becomes|become} $trait.",
    "is no longer": "$name ${is|are} no longer $trait.",
    # What goes wrong
    "in vain": "$name ${reaches|reach} $place, but cannot $action.",
    "thwarted": "$name cannot $action after all.",
    "interrupted": "$name ${is|are} interrupted while trying to $action.",
    "stops short": "$name ${gets|get} no further than $place.",
    "refused": "$name ${asks|ask} $others to $action, but ${is|are} turned down.",
    "what if": "What if: $change.",
    # What people believe
    "has value": "$what is $value",
    "is so": "$what is so",
    "is not so": "$what is not so",
    "whose": "$subject’s $what",
    "toward": "$what toward $other",
    "is at": "$subject is in $place",
    "is held": "$holder has $subject",
    "is missing": "$subject is nowhere to be found",
    "is gone": "$subject is gone",
    # What people see and hear
    "is with": "$name ${is|are} with $others.",
    "has begun": "$name ${has|have} begun to $action.",
    "comes in": "$name ${comes|come} in.",
    "passes": "$name ${passes|pass} through.",
    "glimpses": "Passing through $place, $name ${sees|see} $others.",
    "speaks": "$name ${speaks|speak}.",
    "speaks to": "$name ${speaks|speak} to $others.",
    "says": "$name ${says|say}, “$words”",
    "talk": "talk",
    "talk to": "talk to $others",
    "hears": "$name ${hears|hear} from $teller that $news.",
    "remembers": "$name ${remembers|remember}: $memory.",
    "discovers": "$name ${discovers|discover} that $news.",
    "is deceived": "$name ${believes|believe} $teller’s lie.",
    "is undeceived": "$name no longer ${believes|believe} $teller’s lie.",
    # A chapter
    "leaves": "$name ${leaves|leave}.",
    "comes back": "$name ${comes|come} back.",
    "steps out": "$name ${leaves|leave}, and after a while ${comes|come} back.",
    "comes and goes": "$name ${comes|come} and ${goes|go}.",
    "arrives": "$name ${arrives|arrive}.",
    "goes": "$name ${goes|go} $place.",
    "moves": "$name ${goes|go} to $place.",
    "returns": "$name ${goes|go} back to $place.",
    "finds in": "In $place, $name ${finds|find} $others.",
    "is found": "$name ${is|are} in $place when $visitor comes in.",
    "is there": "$name ${is|are} there.",
    "the others": "the others",
    "it is": "It is $time.",
    "time passes": "$time comes.",
    "is in": "$name ${is|are} in $place.",
    "is on": "$name ${is|are} on $place.",
    "reaches": "$name ${reaches|reach} $place.",
    # Whereabouts
    "whereabouts heading": "Whereabouts",
    "offstage": "offstage",
    "unaware": "notices nothing",
    # Lines that stand for several
    "likewise": "Likewise $name.",
    "goes on": "$name ${goes|go} on as before.",
    "continues": "$name ${continues|continue} to $actions.",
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
}

FORMS = re.compile(r"\$\{([^{}|]*)\|([^{}|]*)\}")
#: As in a text, `$$` is a dollar sign, and braces part a word from the letters after it.
PLACEHOLDER = re.compile(r"\$(?:\$|([^\W\d_]+)|\{([^{}]*)\})")


def placeholders(key: str) -> list[str]:
    """The `$` words that a phrase may use."""
    return list(dict.fromkeys(re.findall(r"\$(\w+)", PHRASES[key])))
