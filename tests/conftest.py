import logging
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def no_hidden_bugs(caplog):
    """A lesson answers a bug with a polite refusal, and logs it. No test may pass over that."""
    yield
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [logging.Formatter().format(record) for record in faults if record.name.startswith("pages.")] == []


@pytest.fixture(scope="session")
def shared_data():
    """The reference files, which belong to their authors and are read in place."""
    if not SHARED_DATA.is_dir():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("the reference data is not at ../shared/data")
    return SHARED_DATA
