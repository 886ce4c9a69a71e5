import pytest

from tests.llm.endpoint import FakeModel


@pytest.fixture
def model():
    with FakeModel() as model:
        yield model
