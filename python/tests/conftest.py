import pathlib
import signal
import xml.etree.ElementTree as ElementTree

import pytest


@pytest.fixture
def docs():
    return pathlib.Path(__file__).parents[2] / "docs"


@pytest.fixture
def drawn_text():
    """The words in the picture that an object shows in a notebook, which must be well-formed SVG."""

    def words(thing):
        root = ElementTree.fromstring(thing._repr_svg_())
        assert root.tag == "{http://www.w3.org/2000/svg}svg"
        return " ".join(root.itertext())

    return words


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_is_heard():
    """A shell starts its background jobs with SIGINT ignored, which would hang the tests of Ctrl-C."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
