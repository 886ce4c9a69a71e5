import pytest

from benchmarks.postgres import Postgres, find_programs
from fake_github import FakeGitHub
from fake_github.serving import Server
from tests.service.helpers import NO_SWEEP


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.xdist_group("service"))  # so that the shared server starts once


@pytest.fixture(scope="session")
def lasting_github():
    with FakeGitHub() as github:
        yield github


@pytest.fixture(scope="session")
def server(lasting_github, tmp_path_factory):
    """Runs as an App. The tests that share it each use a repository of their own, and leave it idle."""
    with Server(lasting_github.env("app") | NO_SWEEP, tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None:
        pytest.skip("needs PostgreSQL's server programs")
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.heavy)])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'jobs.sqlite'}"
    return request.getfixturevalue("postgres").new_database()
