"""Attacks, damage, conditions and dying."""
