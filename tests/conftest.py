import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real files that may not be shipped."""
    folder = os.environ.get("DIFFCOEXPRESS_SHARED")
    if not folder:
        pytest.skip("DIFFCOEXPRESS_SHARED does not name the folder of real test files")
    return Path(folder).resolve()
