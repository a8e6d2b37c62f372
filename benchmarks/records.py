"""Quest files to measure with, and the request that uploads one."""

import os
from pathlib import Path
from random import Random

from dicecalc.quests import example
from dicecalc.quests.errors import MAX_ABILITIES, MAX_ROWS

CONTENT_TYPE = "multipart/form-data; boundary=edge"


def reference_file() -> tuple[str, bytes]:
    """The file that QUESTS_CSV names, or else the example."""
    if path := os.environ.get("QUESTS_CSV"):
        return Path(path).name, Path(path).read_bytes()
    return "the example", example.example_file([*"abcdef", "result"], "yes", "no")


def repeated(content: bytes, times: int) -> bytes:
    header, _, rows = content.rstrip().partition(b"\n")
    return b"\n".join([header, *[rows] * times])


def largest_file() -> bytes:
    source = Random(1)
    lines = [",".join([*(f"a{n}" for n in range(MAX_ABILITIES)), "result"])]
    for _ in range(MAX_ROWS):
        scores = source.choices(range(1, 21), k=MAX_ABILITIES)
        won = sum(min(score, 12) for score in scores) + source.gauss(0, 20) > 104
        lines.append(",".join([*map(str, scores), "succeed" if won else "fail"]))
    return "\n".join(lines).encode()


def upload(content: bytes) -> bytes:
    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="q.csv"\r\n\r\n'
    return head + content + b"\r\n--edge--\r\n"
