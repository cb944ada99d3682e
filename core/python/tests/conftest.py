import pytest
from common import scatter

import hitmask


@pytest.fixture
def mask():
    return hitmask.Mask(scatter())
