"""Fifth edition: D&D Beyond, and Foundry's dnd5e."""
