"""What a creature may do, where it may go and how that would turn out. Play and the look-ahead both ask here."""
