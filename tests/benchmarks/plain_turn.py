"""Prints the milliseconds of CPU in a move, an attack and Next. It uses only what every release has."""

import time

from vtt.api import Encounter

TURNS = 200
SKETCH = '''
rules = "skirmish"
grid = """
A.......
.b......
........
"""
[tokens.A]
hp = 9000
[tokens.b]
hp = 9000
'''

fight = Encounter.sketch(SKETCH, seed=1)
fight.run("start A=20 b=10")
start = time.process_time()
for turn in range(TURNS):
    who, foe, y = ("b", "A", 1) if turn % 2 else ("A", "b", 0)
    fight.run(f"move {who} {(turn // 2 + 1 + y) % 2},{y}")
    fight.run(f"attack {who} {foe}")
    fight.run("next")
print((time.process_time() - start) * 1000 / TURNS)
