"""A tavern by lamplight: a common room under a gallery, a kitchen, and a snug with a secret."""

import math
from itertools import pairwise

from affray.events.terrain import Area, Door, Wall
from docs.scenes import props
from docs.scenes.scene import Box, Scene, shade, steps

_HALF_WALL = 0.28
_WALLS = (
    ((12, 4), (2, 4), (2, 22), (30, 22), (30, 16)),
    ((14, 4), (30, 4), (30, 14)),
    ((22, 4), (22, 6)),
    ((22, 8), (22, 14)),
    ((22, 16), (22, 22)),
)
_DOORS = {
    "front door": ((12, 4), (14, 4)),
    "snug door": ((22, 6), (22, 8)),
    "kitchen door": ((22, 14), (22, 16)),
    "back door": ((30, 14), (30, 16)),
}
_PARTITION = ((22, 12), (26, 12), (28, 12), (30, 12))  # Its middle piece is a secret door.


def draw() -> Scene:
    scene = Scene(34, 24, daylight="#b9b4c2", shadow_length=0.2)
    props.cobbles(scene, Box(0, 0, *scene.size))
    _common_room(scene)
    _gallery(scene)
    _kitchen(scene)
    _snug(scene)
    _walls(scene)
    for x, y in ((31, 18), (31, 19), (31.9, 18.5), (17, 3.1), (18, 3.1)):
        props.barrel(scene, x, y)
    props.crate(scene, 31, 11)
    for x, y in ((11.3, 3.4), (14.7, 3.4), (30.6, 13.3)):
        props.lantern(scene, x, y, 2.2)
    return scene


def _common_room(scene):
    props.boards(scene, Box(2, 4, 22, 22), "#94693f")
    hearth = Box(2, 6.5, 3.6, 10.5)
    _rug(scene, Box(4.2, 6.7, 6.6, 10.3), "#8c2f2b")
    _fire(scene, "hearth", hearth, 5)
    _table(scene, "long table", Box(7, 13.4, 13, 14.8))
    _round_table(scene, "round table", 9.5, 8.5)
    _round_table(scene, "card table", 15.5, 9.5)
    _table(scene, "window table", Box(16.5, 5.4, 19.5, 6.6))

    bar = Box(18, 12, 19, 18)
    props.boards(scene, bar, "#6b4024", upright=True)
    scene.box(bar, None, line=0.07, height=1.2)
    props.low_wall(scene, "bar", bar.ring)
    for y in steps(12.8, 17.6, 1.4):
        _stool(scene, 17.3, y)
        _tankard(scene, 18.4, y + 0.2)
    for y in (12.2, 13.2, 16.9):
        props.barrel(scene, 21.2, y)
    scene.lamp(19.5, 15, 3.5)

    wreck = Box(12, 10.5, 15, 12.5)
    for x, y in props.scatter(scene, wreck.inset(0.6), 9):
        scene.disc(x, y, scene.random.uniform(0.25, 0.5), "#6e4a24", ink=None)
    props.litter(scene, Box(12.3, 10.6, 14.6, 12), "#b0854d", 11, length=0.6, width=0.09)
    _stool(scene, 12.7, 11.9)
    scene.features.append(Area(id="broken stools", points=wreck.corners, difficult=True))


def _gallery(scene):
    gallery = Box(2, 18, 22, 22)
    props.boards(scene, gallery, "#b98d57", upright=True)
    scene.box(gallery, None, height=3)
    scene.features.append(Area(id="gallery", points=gallery.corners, elevation=3))
    _rug(scene, Box(5, 19.2, 15, 20.8), "#2f5560")
    _table(scene, "gallery table", Box(17.5, 19.8, 20.5, 20.8), floor=3)
    props.stairs(scene, "stairs", Box(2, 13, 4, 18), 0, 3)
    for rail in (Box(4, 13, 4, 18), Box(4, 18, 22, 18)):
        scene.box(rail.inset(-0.1), "#5e3a20", line=0.03)
    for x, y in ((4, 13), (4, 15.5), *((x, 18) for x in range(4, 22, 2))):
        scene.disc(x, y, 0.18, "#7d4f2b")
    props.low_wall(scene, "rail", ((4, 13), (4, 18), (22, 18)))
    for x in (5, 12):
        props.lantern(scene, x, 21.4)


def _kitchen(scene):
    props.courses(scene, Box(22, 12, 30, 22), "#a39a8a", 1.2, 0.9, radius=0.08, uneven=0.3)
    _fire(scene, "oven", Box(24, 20.4, 28, 22), 4)
    scene.disc(26.4, 21.1, 0.42, "#3b3a3c")
    scene.disc(26.4, 21.1, 0.3, "#a5803a", ink=None)
    _table(scene, "chopping table", Box(24.5, 16.8, 27.5, 18.2), benches=False)
    props.pit(scene, "cellar hatch", Box(24, 13, 25.6, 14.6), 3, props.OAK)
    for x, y in ((29.1, 21.1), (29.1, 20.1)):
        props.barrel(scene, x, y)
    props.crate(scene, 22.9, 21.1)


def _snug(scene):
    props.boards(scene, Box(22, 4, 30, 12), "#74492c", upright=True)
    _rug(scene, Box(23.6, 5.4, 28.8, 10.4), "#3f5a36")
    _round_table(scene, "snug table", 26.2, 7.9)


def _walls(scene):
    for name, points in _DOORS.items():
        scene.box(_along(*points, 0.15), "#a9713a", height=1)
        scene.disc(*_along(*points, 0).centre, 0.08, "#d8b657", line=0.02)
        scene.features.append(Door(id=name, points=points))
    # The secret door is painted with its wall, in one piece, so that no joint gives it away.
    lines = (*_WALLS, (_PARTITION[0], _PARTITION[-1]))
    pieces = [_along(*ends, _HALF_WALL) for line in lines for ends in pairwise(line)]
    for piece in pieces:
        scene.box(piece.inset(-0.06), "#241b17", height=4.5)
    for piece in pieces:
        upright = piece.north - piece.south > piece.east - piece.west
        props.courses(scene, piece, "#aaa398", 0.8, _HALF_WALL, upright=upright, radius=0.05)
    # Players are sent each feature's id, so neither the secret door nor any tall wall is named.
    west, secret, east = pairwise(_PARTITION)
    scene.features += [Wall(points=west), Door(points=secret, hidden=True), Wall(points=east)]
    scene.features += [Wall(points=points) for points in _WALLS]


def _along(start, end, half_width):
    (west, east), (south, north) = (sorted(axis) for axis in zip(start, end, strict=True))
    return Box(west, south, east, north).inset(-half_width)


def _fire(scene, name, box, reach):
    props.courses(scene, box, "#8b857d", 0.6, 0.4, radius=0.06)
    scene.box(box, None, height=1)
    scene.box(box.inset(0.35), "#221814", radius=0.2)
    props.litter(scene, box.inset(0.7), "#5b3a20", 8, length=0.4, width=0.13)
    for colour, radius in (("#d9481c", 0.26), ("#f59a2b", 0.17), ("#ffe48a", 0.09)):
        for x, y in props.scatter(scene, box.inset(0.68), 14):
            scene.disc(x, y, radius, colour, ink=None)
    scene.lamp(*box.centre, reach, "#ff9440")
    props.low_wall(scene, name, box.ring)


def _rug(scene, box, colour):
    scene.box(box, colour, line=0.03)
    scene.box(box.inset(0.18), None, ink="#c9a55a", line=0.06)
    for x in steps(box.west + 0.8, box.east - 0.5, 0.8):
        for y in steps(box.south + 0.8, box.north - 0.5, 0.7):
            diamond = ((x - 0.22, y), (x, y + 0.22), (x + 0.22, y), (x, y - 0.22))
            scene.polygon(diamond, shade(colour, 1.4))


def _table(scene, name, box, *, floor=0, benches=True):
    for y in (box.south - 0.45, box.north + 0.45) if benches else ():
        bench = Box(box.west + 0.2, y - 0.2, box.east - 0.2, y + 0.2)
        scene.box(bench, "#7d5230", line=0.04, height=floor + 0.5)
    props.boards(scene, box, "#c0925a")
    scene.box(box, None, line=0.06, height=floor + 1)
    for index, x in enumerate(steps(box.west + 0.45, box.east - 0.3, 1.05)):
        _plate(scene, x, box.north - 0.35 if index % 2 else box.south + 0.35)
        _tankard(scene, x + 0.1, box.south + 0.25 if index % 2 else box.north - 0.25)
    _candle(scene, *box.centre)
    props.low_wall(scene, name, box.ring)


def _round_table(scene, name, x, y):
    def at(eighths, radius):
        turn = eighths * math.pi / 4
        return round(x + radius * math.cos(turn), 2), round(y + radius * math.sin(turn), 2)

    for seat in (0.6, 2.7, 4.5, 6.6):
        _stool(scene, *at(seat, 1.5))
    scene.disc(x, y, 1, "#c0925a", line=0.06, height=1)
    scene.disc(x, y, 0.86, None, ink="#a37844", line=0.03)
    for seat in (0.6, 4.5):
        _plate(scene, *at(seat, 0.58))
        _tankard(scene, *at(seat + 2, 0.6))
    _candle(scene, x, y)
    props.low_wall(scene, name, [at(corner % 8, 1) for corner in range(9)])


def _stool(scene, x, y):
    scene.disc(x, y, 0.3, scene.varied("#7d5230"), height=0.5)


def _plate(scene, x, y):
    scene.disc(x, y, 0.22, "#cfcac0", line=0.025)
    scene.disc(x, y, 0.11, scene.random.choice(("#9a5227", "#c79a3d", "#6d8038")), ink=None)


def _tankard(scene, x, y):
    scene.line([(x, y), (x + 0.2, y)], "#4b4642", 0.07)
    scene.disc(x, y, 0.12, "#f0e2b6", ink="#4b4642")


def _candle(scene, x, y):
    scene.disc(x, y, 0.1, "#fff3c4", ink="#b8862f", line=0.03)
    scene.lamp(x, y, 2.7)
