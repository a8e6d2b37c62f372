"""Dice Calculator: rolls and their exact odds."""
