"""A canvas in yards that also collects features, and lights itself from the heights drawn on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter

INK = "#241b17"
_PIXELS_A_YARD = 40
_FINE = 2 * _PIXELS_A_YARD  # Drawn at twice the size, since Pillow does not smooth edges.
_GROUND, _LEVELS_A_YARD = 64, 10  # Heights are kept as a grey picture.


class Box(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    @classmethod
    def around(cls, x, y, half_width, half_depth=None):
        half_depth = half_depth or half_width
        return cls(x - half_width, y - half_depth, x + half_width, y + half_depth)

    @property
    def centre(self):
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    @property
    def corners(self):
        west, south, east, north = (round(side, 3) for side in self)
        return (west, south), (east, south), (east, north), (west, north)

    @property
    def ring(self):
        return (*self.corners, self.corners[0])

    def inset(self, by):
        return Box(self.west + by, self.south + by, self.east - by, self.north - by)


def shade(colour, by):
    channels = ImageColor.getrgb(colour) if isinstance(colour, str) else colour
    return tuple(min(255, round(channel * by)) for channel in channels)


def steps(start, stop, step):
    return np.arange(start, stop - 1e-6, step).tolist()


class Scene:
    def __init__(self, width, depth, *, daylight, shadow_length):
        """`daylight` is a colour, and `shadow_length` is in yards for each yard of height."""
        self.size = float(width), float(depth)
        self.features = []
        self.random = Random(1)
        self._daylight, self._shadow_length = daylight, shadow_length
        self._image = Image.new("RGB", (width * _FINE, depth * _FINE))
        self._heights = Image.new("L", self._image.size, _GROUND)
        self._lamps, self._puffs = [], []

    def varied(self, colour, by=0.08):
        """No two stones or boards are quite the same colour."""
        brighter = 1 + self.random.uniform(-by, by)
        return tuple(
            min(255, round(channel * self.random.uniform(0.985, 1.015)))
            for channel in shade(colour, brighter)
        )

    def box(self, box, fill, *, ink=INK, line=0.05, radius=0.0, height=None):
        corners = self._corners(box)
        self._pen.rounded_rectangle(corners, radius * _FINE, fill, ink, round(line * _FINE))
        if height is not None:
            ImageDraw.Draw(self._heights).rectangle(corners, _level(height))

    def disc(self, x, y, radius, fill, *, ink=INK, line=0.04, height=None):
        corners = self._corners(Box.around(x, y, radius))
        self._pen.ellipse(corners, fill, ink, round(line * _FINE))
        if height is not None:
            ImageDraw.Draw(self._heights).ellipse(corners, _level(height))

    def polygon(self, points, fill, *, ink=None):
        self._pen.polygon([self._pixel(*point) for point in points], fill, ink, 3)

    def line(self, points, colour=INK, width=0.04):
        pixels = [self._pixel(*point) for point in points]
        self._pen.line(pixels, colour, round(width * _FINE), "curve")

    def lamp(self, x, y, reach, colour="#ffa94d"):
        self._lamps.append((x, y, reach, colour))

    def puff(self, x, y, radius):
        self._puffs.append(Box.around(x, y, radius))

    @contextmanager
    def within(self, points) -> Iterator[None]:
        """Paint nothing outside this polygon."""
        before, mask = self._image.copy(), Image.new("1", self._image.size)
        yield
        ImageDraw.Draw(mask).polygon([self._pixel(*point) for point in points], 1)
        self._image = Image.composite(self._image, before, mask)

    def finished(self) -> Image.Image:
        image = self._image.reduce(2)
        heights = np.asarray(self._heights.reduce(2), float) / _LEVELS_A_YARD
        light = np.array(shade(self._daylight, 1)) / 255 * self._weathering(image.size)
        light = light * (1 - self._shadows(heights)[..., None] * [0.44, 0.41, 0.30])
        sunk = np.clip(_blurred(heights * 10, 12) / 10 - heights, 0, 2.5)
        light *= 1 - 0.13 * sunk[..., None]
        rows, columns = np.indices(heights.shape) / _PIXELS_A_YARD
        below_the_eaves = np.clip(5 - (heights - _GROUND / _LEVELS_A_YARD), 0, 1)
        for x, y, reach, colour in self._lamps:
            glow = np.exp(-((columns - x) ** 2 + (self.size[1] - rows - y) ** 2) / reach**2)
            light += 0.5 * (glow * below_the_eaves)[..., None] * np.array(shade(colour, 1)) / 255
        lit = Image.fromarray(np.clip(np.asarray(image) * light, 0, 255).astype(np.uint8))
        return Image.composite(Image.new("RGB", lit.size, "#d9d5d2"), lit, self._smoke())

    def _shadows(self, heights):
        """The light comes from the north-west."""
        ceiling = heights.copy()
        for row in range(1, len(ceiling)):
            from_above = ceiling[row - 1, :-1] - 1 / (_PIXELS_A_YARD * self._shadow_length)
            ceiling[row, 1:] = np.maximum(ceiling[row, 1:], from_above)
        return _blurred(255 * (ceiling > heights + 0.05), 3) / 255

    def _weathering(self, size):
        blotches = Image.frombytes("L", (24, 18), self.random.randbytes(24 * 18))
        return 0.93 + 0.14 * np.asarray(blotches.resize(size, Image.BICUBIC))[..., None] / 255

    def _smoke(self):
        smoke = Image.new("L", self._image.size)
        for puff in self._puffs:
            ImageDraw.Draw(smoke).ellipse(self._corners(puff), self.random.randint(90, 170))
        return smoke.reduce(2).filter(ImageFilter.GaussianBlur(9))

    @property
    def _pen(self):
        return ImageDraw.Draw(self._image)

    def _pixel(self, x, y):
        return round(x * _FINE), round((self.size[1] - y) * _FINE)

    def _corners(self, box):
        return self._pixel(box.west, box.north), self._pixel(box.east, box.south)


def _level(height):
    return round(_GROUND + height * _LEVELS_A_YARD)


def _blurred(values, pixels):
    grey = Image.fromarray(np.clip(values, 0, 255).astype(np.uint8))
    return np.asarray(grey.filter(ImageFilter.GaussianBlur(pixels)), float)
