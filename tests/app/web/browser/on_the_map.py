"""Pointing at the map in yards, while it has terrain or is being drawn on."""

from playwright.sync_api import expect

_TO_SCREEN = """(layer, [x, y]) => {
    const spot = new DOMPoint(x, -y).matrixTransform(layer.getScreenCTM());
    return [spot.x, spot.y];
}"""


def yards(screen, x, y):
    """Where that point of the map is on the screen."""
    expect(screen.page.locator("[data-shielded]")).to_have_count(0)
    screen.above.scroll_into_view_if_needed()
    return screen.page.locator(".above .yards").first.evaluate(_TO_SCREEN, [x, y])


def draw(screen, start, end):
    screen.drag(yards(screen, *start), yards(screen, *end))
