"""From the English paragraphs of a fifth-edition stat block to abilities, by way of the compendium's tables.

A reader takes a clause only if it understands the whole of it. What no reader takes becomes the ability's `manual`.
"""
