"""Notices text that was read as Windows-1252, but plainly was not typed in it.

Almost any bytes pass for Windows-1252, so only the result can show that it is the wrong reading.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

import chardet

from agents.diagnostics import Problem, Source

SAVE_AS_UTF_8 = "Save it as UTF-8, which your editor offers under “Save as” or “Encoding”."

_ACCENTED = "À-ÖØ-öø-ÿŠšŒœŽžŸ"
_LETTER = f"[A-Za-z{_ACCENTED}]"
_ODD_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\x00-\x7f][A-Za-z\x80-\uffff]*")

#: How the later bytes of a UTF-8 character look in Windows-1252.
_LATER = f"[{bytes(range(0x80, 0xC0)).decode('cp1252', 'ignore')}]"
_UTF_8 = re.compile(f"[Â-ß]{_LATER}|[à-ï]{_LATER}{{2}}|ðŸ{_LATER}{{2}}")
#: `CAFÉ’s`, `weiß…` and `été »` have the shape of UTF-8 by chance. `ZoÃ«` and `Â»` do not.
_BY_CHANCE = re.compile(
    "[Æ-ï][’‘”“»«›‹…–—\xa0\xad®™°²³¹´·†•šžŠŽ]|(?<=[A-Z“„«‘])[Ã-Å](?:[’—\xa0]|[”“»«…–®™](?![A-Z]))"
)

_ALL_ACCENTS = re.compile(f"(?<!{_LETTER})[{_ACCENTED}]{{2,}}(?!{_LETTER})")
#: Such words, and recitals of an alphabet, exist in Nordic languages, German and French.
_SPELT_WITH_ACCENTS = (set("åäöæøüß"), set("þðáéíóúýæö"), set("çà"))
_SIGN_AS_LETTER = re.compile(f"{_LETTER}[ƒ‡ˆ‰˜£¤¥¦§¨¬¯¶¸¹³¼¾¿]{_LETTER}|[£¥][a-z]{{3}}")

#: The accented letters of each language that Windows-1252 is for.
_ALPHABETS = (
    *("àâæçéèêëîïôœùûüÿ", "áéíñóúü", "àèéìíîòóùú", "àáâãçéêíóôõúü", "àçèéíïòóúü"),
    *("áäèéëíïóöúü", "äöüßé", "åäöæøéèêóòôàü", "áðéíóúýþæöø", "äöõüšžå"),
)
_MOST_WORDS = 2000
#: How much likelier another encoding must be. Western text scores much the same in several.
_LEAST_LEAD, _LEAST_RATIO = 0.055, 3


def garbling(source: Source) -> Problem | None:
    """``source`` is the text just as it was decoded."""
    text = source.text
    for found in _UTF_8.finditer(text):
        if _is_utf_8(found[0]) and not _BY_CHANCE.match(text, found.start()):
            return _mixed(source, found)
    word = next(_impossible_words(text), None)
    if word is None and _suits_another_encoding(text):
        word = _ODD_WORD.search(text)
    if word is None:
        return None
    message = "this file's encoding is not UTF-8, UTF-16 or Windows-1252"
    message += f", so this would be misread as `{word[0][:20]}`"
    return Problem(message, source.position(word.start()), SAVE_AS_UTF_8, "encoding")


def _is_utf_8(characters: str) -> bool:
    return len(characters.encode("cp1252").decode("utf-8", "ignore")) == 1


def _mixed(source: Source, utf_8: re.Match[str]) -> Problem:
    """Points at the first byte that is not UTF-8, since that is what there is to retype."""
    text = source.text.encode("cp1252").decode("utf-8", "replace")
    position = Source(source.name, text).position(max(0, text.find("\ufffd")))
    message = "this file is saved in more than one encoding, or in an unknown one: "
    message += f"this is not UTF-8, though line {source.position(utf_8.start()).line} seems to be"
    return Problem(message, position, f"Type this again. {SAVE_AS_UTF_8}", "encoding")


def _impossible_words(text: str) -> Iterator[re.Match[str]]:
    for word in _ALL_ACCENTS.finditer(text):
        if not any(letters.issuperset(word[0].lower()) for letters in _SPELT_WITH_ACCENTS):
            yield word
    yield from _SIGN_AS_LETTER.finditer(text)


def _suits_another_encoding(text: str) -> bool:
    """Polish or Turkish is misread as likely letters in unlikely words, which takes statistics."""
    letters = set(re.findall(f"[{_ACCENTED}ƒ]", text.lower()))
    if any(letters.issubset(alphabet) for alphabet in _ALPHABETS):
        return False
    words = " ".join(_ODD_WORD.findall(text)[:_MOST_WORDS])
    guesses = chardet.detect_all(
        words.encode("cp1252"),
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["utf-8"],
        compat_names=False,
    )
    scores = {guess["encoding"]: guess["confidence"] for guess in guesses}
    best, western = guesses[0], scores.get("cp1252", 0)
    if best["confidence"] < max(western + _LEAST_LEAD, western * _LEAST_RATIO):
        return False
    return words.encode("cp1252").decode(best["encoding"] or "cp1252", "replace") != words
