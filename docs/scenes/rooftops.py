"""Rooftops at dusk: six roofs at five heights, the alleys between them, and a builder's yard."""

from affray.events.terrain import Area
from docs.scenes import props
from docs.scenes.scene import INK, Box, Scene, shade

_TILE, _SLATE, _COPPER, _SHINGLE = "#b65d3c", "#71808f", "#62a08c", "#96754c"


def draw() -> Scene:
    scene = Scene(44, 32, daylight="#f2e2d6", shadow_length=0.2)
    _streets(scene)
    _yard(scene)
    _roof(scene, "chandlery", Box(2, 4, 14, 18), 8, _TILE, hip=3)
    _roof(scene, "granary", Box(18, 4, 34, 18), 8, _SLATE, hip=4)
    _roof(scene, "bakehouse", Box(12, 20, 24, 30), 6, "#b9854e", hip=0)
    _roof(scene, "bell tower", Box(2, 22, 10, 30), 14, _COPPER, hip=4)
    _roof(scene, "tenement", Box(40, 4, 44, 18), 5, "#96503f", hip=0)
    scene.disc(6, 26, 0.45, "#e2b84f", height=15)
    _lean_to(scene)

    _chimney(scene, "chandlery chimney", 11, 13, 8)
    _chimney(scene, "granary chimney", 31, 7, 8)
    _chimney(scene, "bakehouse chimney", 15, 27, 6)
    for step in range(22):
        x, y = 15.2 + step * 0.24, 27 + scene.random.uniform(-0.04, 0.04) * step
        scene.puff(x, y, 0.35 + step * 0.045)
    smoke = ((16, 26.4), (21.4, 25.2), (21.4, 28.8), (16, 27.6))
    scene.features.append(Area(id="smoke", points=smoke, obscuring=True))

    loose = Box(27, 15, 32, 18)
    scene.box(Box(28.2, 15.8, 30.6, 17.1), "#2c2622", radius=0.3)
    for y in (16.1, 16.45, 16.8):
        scene.line([(28.2, y), (30.6, y)], props.OAK, 0.1)
    props.litter(scene, Box(27.2, 15.1, 31.6, 17.4), "#8795a3", 46, length=0.45, width=0.32)
    scene.features.append(Area(id="loose slates", points=loose.corners, difficult=True))
    return scene


def _streets(scene):
    props.cobbles(scene, Box(0, 0, *scene.size))
    props.courses(scene, Box(15.7, 0, 16.3, 20), "#6f7272", 0.9, 0.6, upright=True)
    for x, y in ((14.7, 16.6), (14.7, 15.6), (17.4, 10), (8.6, 3.3), (9.6, 3.3), (38.9, 5)):
        props.barrel(scene, x, y)
    for x, y in ((24, 3.2), (25.1, 3.3), (11, 23), (0.9, 9)):
        props.crate(scene, x, y)
    for x, y in ((14.4, 3.6), (29, 3.6), (4, 3.6), (11, 20.5), (24.4, 22), (39.6, 17)):
        props.lantern(scene, x, y)


def _yard(scene):
    yard = Box(28, 22, 42, 30)
    scene.box(yard, "#8a7252", ink=None, radius=0.3)
    for x, y in props.scatter(scene, yard.inset(0.5), 260):
        radius = scene.random.uniform(0.1, 0.5)
        scene.disc(x, y, radius, scene.varied("#8a7252", 0.07), ink=None)
    props.pit(scene, "cellar pit", Box(30, 24, 36, 28), 4, "#6f5a40")
    rubble = Box(37, 24, 41, 29)
    props.litter(scene, rubble.inset(0.3), "#a49c90", 80, length=0.45, width=0.3)
    scene.features.append(Area(id="rubble", points=rubble.corners, difficult=True))
    for name, rail in (("west", Box(28, 22, 28, 30)), ("north", Box(28, 30, 42, 30))):
        scene.box(rail.inset(-0.12), props.OAK, line=0.04, height=1)
        props.low_wall(scene, f"{name} fence", rail.corners[::2])
    for x, y in (*((28, y) for y in range(22, 30, 2)), *((x, 30) for x in range(28, 43, 2))):
        scene.disc(x, y, 0.2, "#a0733f", height=1.2)


def _roof(scene, name, box, height, colour, hip):
    """Four slopes that meet at a ridge along the longer side. The rules take it as level."""
    (x, y), (south_west, south_east, north_east, north_west) = box.centre, box.corners
    if box.east - box.west >= box.north - box.south:
        ridge = west, east = (box.west + hip, y), (box.east - hip, y)
        tops = (west, east, east, west)
    else:
        ridge = south, north = (x, box.south + hip), (x, box.north - hip)
        tops = (south, south, north, north)
    corners = (south_west, south_east, north_east, north_west)
    for side, brightness in enumerate((0.88, 0.76, 1.04, 1.16)):
        after = (side + 1) % 4
        with scene.within((corners[side], corners[after], tops[after], tops[side])):
            tile = shade(colour, brightness)
            props.courses(scene, box, tile, 0.5, 0.56, upright=side % 2, radius=0.09, uneven=0.05)
    caps = [ridge, *(zip(corners, tops, strict=True) if hip else ())]
    for colour_of_cap, width in ((INK, 0.34), (shade(colour, 1.22), 0.24)):
        for cap in caps:
            scene.line(cap, colour_of_cap, width)
    scene.box(box, None, line=0.11, height=height)
    scene.features.append(Area(id=name, points=box.corners, elevation=height))


def _lean_to(scene):
    """The way up on foot: steps from the street, and then a ladder."""
    box, ladder = Box(34, 4, 38, 12), Box(34, 9, 36, 10)
    props.boards(scene, box, _SHINGLE)
    scene.box(box, None, line=0.1, height=4)
    scene.features.append(Area(id="lean-to", points=box.corners, elevation=4))
    props.stairs(scene, "steps", Box(36, 1, 38, 4), 0, 4)
    props.ladder(scene, Box(33.7, 9.1, 36, 9.9))
    scene.features.append(Area(id="ladder", points=ladder.corners, elevation=6, stairs=True))


def _chimney(scene, name, x, y, roof):
    stack = Box.around(x, y, 0.9, 0.6)
    props.courses(scene, stack, "#a8705a", 0.45, 0.24)
    scene.box(stack, None, line=0.07, height=roof + 3)
    for pot in (x - 0.4, x + 0.4):
        scene.disc(pot, y, 0.3, "#d08a57")
        scene.disc(pot, y, 0.18, "#191412", ink=None)
    props.low_wall(scene, name, stack.ring, 3)
