"""Korean particles, whose form depends on the sound before them: 레벨 3은, but 레벨 2는."""

import re
import unicodedata

PARTICLES = {
    "은(는)": ("은", "는"),
    "이(가)": ("이", "가"),
    "을(를)": ("을", "를"),
    "과(와)": ("과", "와"),
    "(으)로": ("으로", "로"),
}
"""As the catalogue writes each, and its forms after a consonant and after a vowel."""
_READINGS = dict(zip("0123456789lmnr%", "영일이삼사오육칠팔구엘엠엔알트", strict=True))
"""The last syllables of the digits and signs, and of the letters that end in a consonant."""
_AFTER_FIELD = re.compile(r"(\{\w+[^{}]*\}[^\w\s{]?)(" + "|".join(map(re.escape, PARTICLES)) + ")")
_RIEUL = unicodedata.normalize("NFD", "일")[2]


class KoreanTemplate(str):
    """A message whose `format` chooses the particle after each value."""

    __slots__ = ()

    def format(self, *args: object, **values: object) -> str:
        def choose(found: re.Match[str]) -> str:
            return found[1] + particle_after(found[1].format(**values), found[2])

        return _AFTER_FIELD.sub(choose, str(self)).format(*args, **values)


def particle_after(word: str, particle: str) -> str:
    """Digits and capitals are read out. After a small Latin consonant, both forms stay."""
    last = word.rstrip(")]'\"’”")[-1:]
    if last.isdigit() or last.isupper() or last == "%":
        last = _READINGS.get(last.lower(), "이")
    last = "이" if last in "aeiouy" else last
    if not "가" <= last <= "힣":
        return particle
    final = unicodedata.normalize("NFD", last)[2:]
    return PARTICLES[particle][not final or (final == _RIEUL and particle == "(으)로")]
