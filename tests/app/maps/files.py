"""Small map files, made on the spot."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

RED, BLUE = (200, 30, 30), (30, 30, 200)


def picture(size=(80, 60), kind="PNG", colour=BLUE, **options):
    """Its top left quarter is red."""
    image = Image.new("RGB", size, colour)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return saved(image, kind, **options)


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def vtt(walls=(((1, 0), (1, 1)),), *, origin=(0, 0), size=(4, 3), png=None, **fields):
    """Universal VTT: by default 8 by 6 yards, with a wall and a door along x = 2 yards."""
    map_origin, map_size = line(origin, size)
    file = {
        "format": 0.3,
        "resolution": {"map_origin": map_origin, "map_size": map_size, "pixels_per_grid": 20},
        "line_of_sight": [line(*wall) for wall in walls],
        "portals": [{"bounds": line((1, 1), (1, 2)), "closed": True}],
        "image": b64encode(png or picture()).decode(),
    }
    return json.dumps(file | fields).encode()
