"""Reading the games of formats 1 and 2, which had attacks, hazards and actions where there are now abilities."""
