"""Short forms and mistyped words. Only a slip that can be nothing else is mended."""

import re
from functools import lru_cache

DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LONGEST_WORD = 14
TWO_SLIPS_FROM = 8  # letters

# Each word, then the ways in which people shorten or mistype it.
_SHORT_FORMS = """
monday mon, tuesday tue tues, wednesday wed weds wensday wendsday, friday fri, thursday thu thur thurs thrs,
weekend wknd wkend wkd, weekday wkday, weekdays wkdays, today 2day tdy 2dy tday todya tdoay otday todday todayy,
tomorrow tmw 2mw tomo 2mo tomoz tmoz 2moz, tonight tonite 2nite 2night 2nyt tonyt tnite tnght tngt, midnight midnite,
night nite nght nigth, morning morn mornin mrng, afternoon aft arvo aftn, evening evng evenin, before b4,
every evry evey evrey eveyr evvery everry everyy evr, next nxt nxet netx, daily dialy daliy dailly,
weekly wkly weekley weely, monthly mthly montly, month mth mnth, months mths mnths, days dys dyas,
hours huors horus hourz, minutes mns minuts minuets, weeks weks wekes, after aftr afetr, this thus tihs thsi
"""
_IN_FULL = {form: word for word, *forms in map(str.split, _SHORT_FORMS.split(",")) for form in forms}
_TOMORROW = re.compile(r"(?:to?|2)m+[oa]*r+[oa]*w*")
LONG_WORDS = (
    *DAY_NAMES,
    *("tomorrow", "tonight", "midnight", "morning", "afternoon", "evening", "weekend", "weekday", "everyday"),
    *("minutes", "january", "february", "september", "october", "november", "december"),
)
_NEAR_WORDS = """
sundae sundaes sundry sunray fridah freda mondale tomar tight thirsty sturdy mourning moaning mooring
morphing corning horning eventing evenings minuet minute minuses midline midwife minus weekly weakens weakened
eventually everybody midweek workday workdays payday mayday midday someday holiday heyday remember member nonmember
toddy toady dairy daisy diary dally doily emily bailey mouth moth monty weakly meekly avery emery text nest neat net
newt exit light right fight might sight eight knight match marsh mark marc marco marcy marcia arch jane judy julie juno
tune dune junk jury four tour your our pour sour weed week's peek seek moon soon nun list past cast fast least hall
calf mother others alter teach beach reach peach his thin
"""
ORDINARY = frozenset(_NEAR_WORDS.split())  # words that lie a slip or two from a time word, and are none
_WORD = re.compile(r"(?<![\w'’@#.])2?[a-z]+4?(?![\w@])", re.I)


def respelled(text: str) -> str:
    """The text with short forms and slips, such as "tmrw", "2nite" and "thrusday", written in full."""
    return _WORD.sub(lambda match: _in_full(match[0].lower()) or match[0], text)


@lru_cache(maxsize=4096)
def _in_full(word: str) -> str | None:
    if word in _IN_FULL:
        return _IN_FULL[word]
    if word in ORDINARY or word in LONG_WORDS or word.removesuffix("s") in LONG_WORDS or len(word) > LONGEST_WORD:
        return None
    if _TOMORROW.fullmatch(word):
        return "tomorrow"
    if not any(_may_be(word, each) for each in LONG_WORDS):
        return None
    (fewest, meant), (next_fewest, _) = sorted((slips(word, each), each) for each in LONG_WORDS)[:2]
    allowed = 2 if min(len(word) + 1, len(meant)) >= TWO_SLIPS_FROM else 1
    # "Thuesday" is as near to Tuesday as to Thursday, and the "a" of "fridaya" may be the "s" that makes a repeat.
    may_be_plural = meant.endswith("day") and re.search(r"(?:s|day[^y]|sy)$", word)
    return meant if fewest <= allowed and fewest < next_fewest and _may_be(word, meant) and not may_be_plural else None


def _may_be(word: str, meant: str) -> bool:
    """Whether a word may be a slip for `meant`. Names differ from short words at an end: Frida, Sundar, Corning."""
    if sorted(word) == sorted(meant):
        return True
    return abs(len(word) - len(meant)) <= 2 and word[0] == meant[0] and (len(meant) > 6 or word[-1] == meant[-1])


def slips(typed: str, meant: str) -> int:
    """How many letters are wrong, missing, extra or swapped."""
    from rapidfuzz.distance import OSA  # slow to import

    return OSA.distance(typed, meant)
