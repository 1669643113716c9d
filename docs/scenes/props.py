"""What both scenes are made of. A thing that has a name is a feature too."""

import math

from affray.events.terrain import Area, Wall
from docs.scenes.scene import INK, Box, shade, steps

OAK = "#8a5f38"


def courses(scene, box, colour, length, width, *, upright=False, radius=0.0, gap=0.02, uneven=0.2):
    """Lay staggered rows of stones, boards or tiles."""
    west, south, east, north = (box[1], box[0], box[3], box[2]) if upright else box
    scene.box(box, shade(colour, 0.58), ink=None)
    for row, y in enumerate(steps(south, north, width)):
        x = west - length * (row % 2 / 2 + scene.random.uniform(0, uneven))
        while x < east:
            end = x + length * (1 + scene.random.uniform(-uneven, uneven))
            piece = Box(max(x, west), y, min(end, east), min(y + width, north)).inset(gap)
            if piece.west < piece.east and piece.south < piece.north:
                piece = Box(piece[1], piece[0], piece[3], piece[2]) if upright else piece
                scene.box(piece, scene.varied(colour), ink=None, radius=radius)
            x = end


def cobbles(scene, box):
    courses(scene, box, "#7a766f", 0.62, 0.46, radius=0.15, gap=0.025, uneven=0.35)


def boards(scene, box, colour=OAK, *, upright=False):
    courses(scene, box, colour, 3.4, 0.42, upright=upright, gap=0.012, uneven=0.4)


def scatter(scene, box, count):
    for _ in range(count):
        yield scene.random.uniform(box.west, box.east), scene.random.uniform(box.south, box.north)


def litter(scene, box, colour, count, *, length=0.3, width=0.16):
    for x, y in scatter(scene, box, count):
        turn = scene.random.uniform(0, math.pi)
        ends = [(x, y), (x + length * math.cos(turn), y + length * math.sin(turn))]
        scene.line(ends, shade(colour, 0.5), width + 0.05)
        scene.line(ends, scene.varied(colour, 0.18), width)


def barrel(scene, x, y, radius=0.45):
    scene.disc(x, y, radius, "#4b4642", height=1)
    scene.disc(x, y, radius - 0.09, scene.varied("#a0733f"), line=0.025)
    for across in (-0.4, 0, 0.4):
        half = (radius - 0.1) * math.sqrt(1 - across**2)
        stave = x + across * (radius - 0.1)
        scene.line([(stave, y - half), (stave, y + half)], "#5d4023", 0.025)


def crate(scene, x, y, half=0.5):
    box = Box.around(x, y, half)
    scene.box(box, scene.varied("#b08a52"), height=1)
    scene.box(box.inset(0.13), scene.varied("#97713f"), ink="#5d4023", line=0.025)
    scene.line(box.inset(0.15).corners[::2], "#b8935b", 0.13)


def low_wall(scene, name, points, height=1):
    scene.features.append(Wall(id=name, points=tuple(points), height=height))


def stairs(scene, name, box, bottom, top):
    """They rise to the north."""
    treads = steps(box.south, box.north, 0.5)
    for index, y in enumerate(treads):
        share = (index + 1) / len(treads)
        tread = Box(box.west, y, box.east, y + 0.5)
        colour = scene.varied(shade("#a87b48", 0.72 + 0.4 * share), 0.03)
        scene.box(tread, colour, line=0.03, height=bottom + (top - bottom) * share)
    elevation = (bottom + top) / 2
    scene.features.append(Area(id=name, points=box.corners, elevation=elevation, stairs=True))


def ladder(scene, box):
    """It lies from west to east."""
    for x in steps(box.west + 0.2, box.east, 0.36):
        scene.line([(x, box.south), (x, box.north)], INK, 0.14)
        scene.line([(x, box.south), (x, box.north)], "#c39a5e", 0.08)
    for y in (box.south, box.north):
        scene.box(Box(box.west, y - 0.08, box.east, y + 0.08), "#b0854d", line=0.03)


def pit(scene, name, box, depth, rim):
    scene.box(box.inset(-0.25), rim)
    scene.box(box, "#43342a", height=-depth)
    for step in range(1, 7):
        scene.box(box.inset(0.09 * step), shade("#43342a", 1 - 0.08 * step), ink=None, radius=0.2)
    scene.features.append(Area(id=name, points=box.corners, elevation=-depth))


def lantern(scene, x, y, reach=3.0):
    scene.box(Box.around(x, y, 0.17), "#ffe7a3", radius=0.05)
    scene.lamp(x, y, reach)
