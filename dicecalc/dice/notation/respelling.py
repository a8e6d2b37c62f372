"""Guesses at what text that is not notation was meant to say."""

import re

_D20 = r"(?<![0-9])1? *[dn]20"
_RULES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^ *[/!.]r(?:oll)? +", ""),  # A chat command.
        ("=>", ">="),
        ("=<", "<="),
        (r"(?<=[0-9dn])o(?![a-z])", "0"),
        (rf"{_D20}(.*?) *\b(?:adv|advantage|etu)\b", r"2d20kh1\1"),
        (rf"{_D20}(.*?) *\b(?:dis|disadv|disadvantage|haitta)\b", r"2d20kl1\1"),
        (r" *\b(?:drop (?:the )?lowest|pudota alin)\b", "dl1"),
        (r" *\b(?:drop (?:the )?highest|pudota ylin)\b", "dh1"),
        (r" *\b(?:keep (?:the )?highest|pidä ylin)\b", "kh1"),
        (r" *\b(?:keep (?:the )?lowest|pidä alin)\b", "kl1"),
        (r"^([^<>=]+?) *\b(?:vs\.?|dc|ac|against|vastaan) *(?=[0-9]+ *$)", r"(\1)>="),
        (r" *(?:\b(?:and|plus|ja)\b|[,;&](?= *[0-9]*[dn][0-9])) *", "+"),
    )
]


def respelled(text: str) -> str:
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text
