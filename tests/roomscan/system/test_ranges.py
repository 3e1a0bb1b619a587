import pytest

from roomscan import UsageError
from roomscan.system.ranges import chosen_pages


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("2 3", {2, 3}),
        (" 2, 4 - 6 ", {2, 4, 5, 6}),
        ("2\N{EN DASH}3,29-", {2, 3, 29, 30}),
        ("-2", {1, 2}),
        ("29-99", {29, 30}),
        (None, set(range(1, 31))),
    ],
)
def test_ranges_name_their_pages(text, pages):
    assert chosen_pages(text, 30) == pages


@pytest.mark.parametrize("text", ["0", "5-2", "two", "1,,2", "1-2-3", "31", "31-"])
def test_a_range_without_a_page_is_refused(text):
    with pytest.raises(UsageError):
        chosen_pages(text, 30)
