"""GMP's integers, typed as the ints they behave like.

A polynomial is packed into one integer, a slot of bits to a coefficient, so that adding,
shifting and multiplying whole polynomials are single GMP calls.
"""

from collections.abc import Callable

import gmpy2

big: Callable[[int], int] = gmpy2.mpz
choose: Callable[[int, int], int] = gmpy2.comb
lcm: Callable[..., int] = gmpy2.lcm
pack: Callable[[list[int], int], int] = gmpy2.pack
unpack: Callable[[int, int], list[int]] = gmpy2.unpack
