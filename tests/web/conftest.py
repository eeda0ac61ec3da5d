import pytest
from support.browser import LAPTOP, Tab, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a universe's page, paused unless `at` is None. No page may have a fault."""
    tabs = []

    def open_page(universe, at="+0", device=LAPTOP, **preferences):
        universe.save(path := tmp_path / f"{len(tabs)}.html")
        address = path.as_uri() + ("" if at is None else f"#generation={at}")
        tabs.append(Tab(browser, address, **device, **preferences))
        if at == "+0":
            tabs[-1].shows(universe)
        return tabs[-1]

    yield open_page
    for tab in tabs:
        tab.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
