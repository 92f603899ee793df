"""English verbs: the forms of one that a text marks, as in `$~goes`.

By rule and table, since the libraries that know the past tense need NumPy or spaCy, or are not
kept up. For any verb that this gets wrong, a writer gives the forms: `${dreams|dream|dreamt}`.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from agents.diagnostics import Position, mistake

#: The verb is the group. It may end in `n't`.
MARKED = re.compile(r"\$~([^\W\d_]+(?:-[^\W\d_]+)*(?:['’]t\b)?)")


class Forms(NamedTuple):
    singular: str
    plural: str
    past_singular: str
    past_plural: str

    def in_tense(self, is_past: bool) -> tuple[str, str]:
        return self[2:] if is_past else self[:2]


def _pairs(table: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in table.split())


def _words(table: str) -> frozenset[str]:
    return frozenset(table.split())


_IRREGULAR = _pairs("""
    arise:arose awake:awoke bear:bore beat:beat become:became befall:befell beget:begot begin:began
    behold:beheld bend:bent beset:beset bet:bet bid:bade bind:bound bite:bit bleed:bled blow:blew
    break:broke breed:bred bring:brought broadcast:broadcast build:built burst:burst buy:bought
    cast:cast catch:caught choose:chose cling:clung come:came cost:cost creep:crept cut:cut
    deal:dealt dig:dug do:did draw:drew drink:drank drive:drove dwell:dwelt eat:ate fall:fell
    feed:fed feel:felt fight:fought find:found flee:fled fling:flung fly:flew forbear:forbore
    forbid:forbade forget:forgot forgive:forgave forgo:forwent forsake:forsook forswear:forswore
    freeze:froze get:got give:gave go:went grind:ground grow:grew hang:hung have:had hear:heard
    hide:hid hit:hit hold:held hurt:hurt keep:kept kneel:knelt know:knew lay:laid lead:led
    leap:leapt leave:left lend:lent let:let light:lit lose:lost make:made mean:meant meet:met
    partake:partook pay:paid put:put quit:quit read:read rend:rent rid:rid ride:rode ring:rang
    rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set shake:shook
    shed:shed shine:shone shoot:shot shrink:shrank shut:shut sing:sang sink:sank sit:sat slay:slew
    sleep:slept slide:slid sling:slung slink:slunk slit:slit smite:smote speak:spoke speed:sped
    spend:spent spin:spun spit:spat split:split spread:spread spring:sprang stand:stood steal:stole
    stick:stuck sting:stung stink:stank stride:strode strike:struck string:strung strive:strove
    swear:swore sweep:swept swim:swam swing:swung take:took teach:taught tear:tore tell:told
    think:thought throw:threw thrust:thrust tread:trod wake:woke waylay:waylaid wear:wore
    weave:wove weep:wept win:won wind:wound wring:wrung write:wrote
    frolic:frolicked mimic:mimicked panic:panicked picnic:picnicked traffic:trafficked relay:relayed
""")
#: These make a verb of an irregular one: `overhear`, `undo`.
_PREFIXES = ("fore", "mis", "out", "over", "re", "un", "under", "up", "with")
#: Of more than one syllable, and yet they double their last letter.
_DOUBLING = _words("""
    abet abhor acquit admit allot commit concur confer defer demur deter embed emit equip format
    handicap incur infer kidnap occur omit outwit overlap permit prefer program rebut recur refer
    regret remit sidestep submit transfer transmit worship zigzag
""")
#: Those that do not simply lose their `s` or `es`, as the rules would have it.
_PLAIN = _pairs("""
    has:have aches:ache caches:cache dies:die ties:tie unties:untie vies:vie belies:belie
    canoes:canoe hoes:hoe shoes:shoe tiptoes:tiptoe toes:toe biases:bias buses:bus focuses:focus
    gases:gas quizzes:quiz
""")
_AUXILIARIES = {
    "is": Forms("is", "are", "was", "were"),
    "am": Forms("am", "am", "was", "was"),
    "are": Forms("are", "are", "were", "were"),
    **{
        present: Forms(present, present, past, past)
        for present, past in {
            "can": "could",
            "cannot": "could not",
            "may": "might",
            "must": "had to",
            "shall": "should",
            "will": "would",
            "can't": "couldn't",
            "shan't": "shouldn't",
            "won't": "wouldn't",
            **{same: same for same in ("could", "might", "ought", "should", "would", "mustn't")},
        }.items()
    },
}
_PAST_ONLY = {"was", "were", *_IRREGULAR.values()} - _IRREGULAR.keys() - {"bore", "wound"}
_SHORT = re.compile(r"(s?qu|[^aeiou]*)[aeiou][^aeiouwxy]")  # stop, plan, squat


def unmarked(text: str) -> str:
    """What names a text, so that marking its verbs does not make it another."""
    return MARKED.sub(r"\1", text)


def in_tense(text: str, is_past: bool) -> str:
    """For a text that is shown without being filled in."""
    return MARKED.sub(lambda verb: forms_of(verb[1]).in_tense(is_past)[0], text)


def marked(verb: str, position: Position) -> Forms:
    """The forms of a verb that a writer has marked, if there is no doubt of them."""
    word = verb.lower()
    if word in ("lie", "lies"):
        lay, lied = (f"`${{{word}|lie|{past}}}`" for past in ("lay", "lied"))
        raise mistake(
            f"`$~{verb}` could be either of two verbs", position, f"Write {lay} or {lied}."
        )
    is_listed = word in _IRREGULAR or word in _DOUBLING
    if word in _PAST_ONLY or (re.fullmatch(r".*[aeiouy].*(?<!e)ed", word) and not is_listed):
        hint = "Mark the present, as in `$~goes`; or give the forms, as in `${goes|go|went}`."
        raise mistake(f"`$~{verb}` is already in the past", position, hint)
    return forms_of(verb)


def given(text: str, position: Position) -> Forms:
    """The forms that a writer has put in braces."""
    if text.count("|") >= len(Forms._fields):
        hint = "For variants, give `text` a list."
        raise mistake("`${is|are|was|were}` has at most four forms", position, hint)
    return split(text)


def split(text: str) -> Forms:
    """Of `is|are|was|were`. Three forms have one past, and two are the same in any tense."""
    singular, plural, *past = text.split("|")
    return Forms(singular, plural, *((past[0], past[-1]) if past else (singular, plural)))


@lru_cache(maxsize=2048)
def forms_of(verb: str) -> Forms:
    """Of a verb in the present. One with no `s`, as after "Ann and Bo", stays plural."""
    forms = _forms(verb.lower().replace("’", "'"))
    return Forms(*(_typed_like(verb, form) for form in forms))


def _forms(word: str) -> Forms:
    if word in _AUXILIARIES:
        return _AUXILIARIES[word]
    if word.endswith("n't"):
        return Forms(*(f"{form}n't" for form in _forms(word.removesuffix("n't"))))
    start, hyphen, last = word.rpartition("-")
    plain = _plain(last)
    past = start + hyphen + _past(plain)
    return Forms(word, start + hyphen + plain, past, past)


def _plain(word: str) -> str:
    if word in _PLAIN:
        return _PLAIN[word]
    if word in _PLAIN.values() or word.endswith("ss"):
        return word
    if word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    if word.endswith(("sses", "shes", "ches", "xes", "zzes", "tzes", "oes")):
        return word.removesuffix("es")
    return word.removesuffix("s")


def _past(plain: str) -> str:
    if plain in _IRREGULAR:
        return _IRREGULAR[plain]
    stems = [(start, plain.removeprefix(start)) for start in _PREFIXES if plain.startswith(start)]
    for start, stem in stems:
        if stem in _IRREGULAR:
            return start + _IRREGULAR[stem]
    if plain.endswith("e"):
        return plain + "d"
    if re.search(r"[^aeiou]y$", plain):
        return plain.removesuffix("y") + "ied"
    is_short = _SHORT.fullmatch(re.sub(r"^(un|out|over)", "", plain))
    if is_short or plain in _DOUBLING or re.search(r"([^aeiou][aeiou]|ia|ue|ua)l$", plain):
        return plain + plain[-1] + "ed"
    return plain + "ed"


def _typed_like(verb: str, form: str) -> str:
    """With the same capitals, and the same apostrophe."""
    if form == verb.lower():
        return verb
    if "’" in verb:
        form = form.replace("'", "’")
    if verb.isupper():
        return form.upper()
    return form.capitalize() if verb[0].isupper() else form
