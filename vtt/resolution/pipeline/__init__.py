"""The one way that an ability is carried out: `performing` rolls, `defending` waits for answers, `dealing` harms."""
