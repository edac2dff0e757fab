import pytest

from vtt.importers.summary import summary


@pytest.fixture
def read(load):
    """The one creature in a document, its abilities as `vtt info` has them, and the report."""

    def reading(document):
        opened = load(document)
        (creature,), (keys,) = opened.creatures, summary(opened)["creatures"]
        return creature, {each["name"]: each for each in keys["abilities"]}, "\n".join(opened.warnings)

    return reading
