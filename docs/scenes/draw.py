"""Draw the maps that come with Affray, into app/maps/shipped.

Run: .venv/bin/python -m docs.scenes.draw
"""

from pathlib import Path

import msgspec

from affray.maps.reading import MapFile
from docs.scenes import rooftops, tavern

SHIPPED = Path(__file__).parents[2] / "app" / "maps" / "shipped"


def main() -> None:
    for name, draw in (("rooftops", rooftops.draw), ("tavern", tavern.draw)):
        scene = draw()
        layout, webp = MapFile(scene.size, tuple(scene.features), scene.finished()).encoded()
        picture, *features = map(msgspec.json.encode, (layout.picture, *layout.features))
        text = b'{"picture":%b,"features":[\n%b\n]}\n' % (picture, b",\n".join(features))
        (SHIPPED / f"{name}.json").write_bytes(text)
        (SHIPPED / f"{name}.webp").write_bytes(webp)
        print(f"{name}: {len(features)} features, and a picture of {len(webp) // 1024} KiB")


if __name__ == "__main__":
    main()
