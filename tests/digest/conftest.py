import pytest

from tests.digest.history import History


@pytest.fixture
def history():
    return History()
