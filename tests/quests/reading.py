from dicecalc.quests import example
from dicecalc.quests.layout import guess_layout
from dicecalc.quests.records import check, read_records
from dicecalc.quests.table import read_table

NAMES = ["Str", "Dex", "Con", "Äly", "Wis", "Cha"]


def read(content):
    table = read_table(content)
    reading = read_records(table, guess_layout(table))
    check(reading)
    return reading


def example_rows(count=200):
    rows = example.adventurers()[:count]
    return [[*NAMES, "result"]] + [[*scores, "succeed" if won else "fail"] for scores, won in rows]


def as_text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def as_csv(rows):
    return as_text(rows).encode()
