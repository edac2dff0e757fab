"""Bounds on what a file or a command may ask for, well above real use."""

MAP_SIDE = 1000
WALLS = 250_000
CREATURES = 5000
LIGHTS = 5000
SCENES = 200
PICTURE_SIDE = 16384
FILE_BYTES = 1 << 30
UNPACKED_BYTES = 2 << 30
NESTING = 64
DICE = 1000
DIE_FACES = 1000
FEET = 10_000
LOG_BYTES = 1 << 30  # of its pages, unpacked
JSON_BYTES = 128 << 20
JSON_VALUES = 8_000_000
ZIP_MEMBERS = 20_000
SCENE_ITEMS = 100_000  # props, drawings, labels, notes or areas, each
TEXT_LENGTH = 1_000_000
NUMBER = 1_000_000_000
SCRIPT_BYTES = 16 << 20
PLACE = 100_000  # squares from the corner of the map, for the ends of walls and other free points
