import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parent.parent / "resources" / "examples"


@pytest.fixture(scope="session")
def outside_data():
    if "MOTIFSTUDIO_DATA" not in os.environ:
        pytest.skip("MOTIFSTUDIO_DATA is not set")
    return Path(os.environ["MOTIFSTUDIO_DATA"])
