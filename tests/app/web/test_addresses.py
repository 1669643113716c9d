"""What `--allow-origin` takes."""

import pytest

from affray.web.addresses import origin_of


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Overlay.Example:443/scene?x=1 ", "https://overlay.example"),
        ("http://localhost:5173/", "http://localhost:5173"),
        ("http://[::1]:443", "http://[::1]:443"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_a_pasted_address_becomes_the_origin_that_a_browser_sends(given, origin):
    assert origin_of(given) == origin


@pytest.mark.parametrize(
    "given", ["*", "null", "overlay.example", "https://*.example", "file:///a.html", "http://a:b"]
)
def test_what_is_not_one_site_is_refused(given):
    with pytest.raises(ValueError):
        origin_of(given)
