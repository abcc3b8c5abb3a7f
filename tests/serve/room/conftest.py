from contextlib import closing

import pytest

from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.menu import pupils_views
from murmel.serve.room.room import Room


@pytest.fixture
def room(tmp_path):
    """A class with no server, for widgets that the test operates itself."""
    with closing(ClassFile(tmp_path / "class")) as file:
        yield Room(file, pupils_views(), "http://127.0.0.1:8866/?token=abcdefgh")
