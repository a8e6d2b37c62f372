"""Exact odds: integer weights over one denominator. docs/odds.md explains the methods."""
