"""Carrying out an action, as a stack of tasks that can wait for an answer."""
