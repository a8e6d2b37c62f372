"""The bounds on what one request may ask for."""

from fractions import Fraction

MAX_LENGTH = 500
MAX_NESTING = 20
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000
MAX_TOTAL = 10**15
MAX_REPEATS = 100_000
MAX_DICE_PER_REQUEST = 1_000_000

# Each reroll-once squares a die's denominator, so a long row of them would never finish.
MAX_STEPS = 8

# Numbers, signs and brackets throw no dice, but hundreds of them in every repeat take a minute.
MAX_PARTS_PER_REQUEST = 3_000_000

# Explosions are followed until going further is less likely than this.
EXPLOSION_CUTOFF = Fraction(1, 10**12)
