"""Opening the database, SQLite or PostgreSQL, and bringing its schema up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from bot.domain.errors import InputError
from bot.service.config import StoreConfig, read_config

MIGRATIONS = Path(__file__).with_name("migrations")
QUEUE_SCHEMA = "dbos"
MIGRATION_LOCK = 0x6D65646963  # any number that is ours alone: "medic"

_SQLITE = {"isolation_level": "IMMEDIATE", "timeout": 30}
# Without these, a connection to a server that vanished would wait for minutes.
_POSTGRESQL = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}


def connect(database_url: str, *, for_jobs: bool = False) -> sa.Engine:
    """`for_jobs` gives the pool that DBOS and the jobs share."""
    url = _parse(database_url)
    sqlite = url.drivername == "sqlite"
    engine = sa.create_engine(
        url,
        connect_args=_SQLITE if sqlite else _POSTGRESQL,
        pool_size=16 if for_jobs else 4,
        max_overflow=0,
        pool_pre_ping=not sqlite,
        hide_parameters=True,  # errors are logged, and parameters may be issue text
    )
    if sqlite:
        # A 202 must outlive a power cut. A job's progress need not, because the job is then run again.
        durability = f"PRAGMA synchronous = {'NORMAL' if for_jobs else 'FULL'}"
        setup = [durability, "PRAGMA foreign_keys = ON", "PRAGMA secure_delete = ON"]
    else:  # a machine that dies inside a transaction must not keep its locks
        setup = ["SET idle_in_transaction_session_timeout = '20s'"]

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: sa.engine.interfaces.DBAPIConnection, _: object) -> None:
        for statement in setup:
            connection.cursor().execute(statement)
        connection.commit()

    return engine


def _parse(database_url: str) -> sa.URL:
    try:
        url = sa.make_url(database_url)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise InputError("DATABASE_URL must be sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME")


def explain(error: Exception) -> str:
    """A database error in one line, without the statement."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


@contextmanager
def opened(database_url: str) -> Iterator[sa.Engine]:
    """The store for the length of one command, which reports a database error as bad input."""
    engine = connect(database_url)
    try:
        yield engine
    except sa.exc.SQLAlchemyError as error:
        raise InputError(f"DATABASE_URL: cannot use {engine.url}: {explain(error)}") from None
    finally:
        engine.dispose()


@contextmanager
def servers_store() -> Iterator[sa.Engine]:
    """The store that a server has already set up. A mistyped path must not look like an empty one."""
    with opened(read_config(StoreConfig).database_url) as engine:
        absent = engine.name == "sqlite" and not Path(engine.url.database or "").exists()
        if absent or not sa.inspect(engine).has_table("failures"):
            raise InputError(f"DATABASE_URL: no server has used {engine.url}")
        yield engine


def check_store(database_url: str) -> None:
    """Raise InputError unless the server could use this database. Changes no table."""
    with opened(database_url) as engine, engine.connect() as connection:
        _lock_schema(connection)
        _upgrade(connection)
        connection.rollback()


def migrate(engine: sa.Engine) -> None:
    """Create or upgrade the bot's tables, all or nothing. Instances that start together take turns."""
    with engine.begin() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")  # readers no longer block the receiver
        _lock_schema(connection)
        _upgrade(connection)


def _lock_schema(connection: sa.Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))


def _upgrade(connection: sa.Connection) -> None:
    if connection.dialect.name == "postgresql" and not sa.inspect(connection).has_schema(QUEUE_SCHEMA):
        connection.execute(sa.schema.CreateSchema(QUEUE_SCHEMA))  # here, so that a refusal is found early
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise InputError(f"DATABASE_URL: a newer issue-medic has upgraded this database ({error})") from None
