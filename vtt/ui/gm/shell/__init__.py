"""The frame of the GM's window, which features fill with their actions, tools and panels."""
