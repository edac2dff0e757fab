"""Damage, defences, healing and dying."""
