"""Pathfinder 2e: Pathbuilder, and Foundry's pf2e."""
