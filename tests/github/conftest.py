import pytest

from tests.ways import forge_for


@pytest.fixture
def forge(github):
    return forge_for(github.env())
