import pytest

import perpend as pp


@pytest.fixture(scope="package")
def server():
    with pp.explore(pp.example_model("diamond"), port=0, browser=False) as running:
        yield running
