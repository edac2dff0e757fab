"""Bounds on what a file or a command may ask for, well above real use."""

MAP_SIDE = 1000
WALLS = 250_000
CREATURES = 5000
LIGHTS = 5000
SCENES = 200
LINKS = 5000
PICTURE_SIDE = 16384
TRACED_SQUARES = 62_500  # in a picture whose walls are to be found
FILE_BYTES = 1 << 30  # of any file but a save
PICTURE_BYTES = 4 << 30  # in a game: a picture of 21 MB for every scene
NESTING = 64
DICE = 1000
DIE_FACES = 1000
FEET = 10_000
LOG_BYTES = 1 << 30  # of its pages, unpacked
JSON_BYTES = 128 << 20
SAVE_BYTES = PICTURE_BYTES + JSON_BYTES + (16 << 20)  # and the manifest and the zip's own lists
JSON_VALUES = 8_000_000
ZIP_MEMBERS = 20_000
SCENE_ITEMS = 100_000  # props, drawings, labels, notes or areas, each
TEXT_LENGTH = 1_000_000
NUMBER = 1_000_000_000
SCRIPT_BYTES = 16 << 20
PLACE = 100_000  # squares from the corner of the map, for the ends of walls and other free points
