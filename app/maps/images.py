"""Unpack pictures, and encode them anew. Import this late: Pillow is slow to load."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from threading import Lock

from PIL import ExifTags, Image, ImageOps
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from affray.maps.errors import BadMap, MapTooLarge
from affray.maps.formats import picture_format

MAX_PIXELS = 100_000_000
LARGE = 4096
"""The longest side of a stored picture, in pixels."""
SMALL = 1600
"""The same, for the copy that a phone gets."""

_QUALITY = 82
# Not Image.open, whose own limit on pixels is lower than ours and is set for the whole process.
_READERS: dict[str, type[ImageFile]] = {
    "PNG": PngImageFile,
    "JPEG": JpegImageFile,
    "WebP": WebPImageFile,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)
_ON_ITS_SIDE = (5, 6, 7, 8)  # Values of the EXIF orientation.
_one_at_a_time = Lock()  # The largest picture takes over a gigabyte to unpack.


def unpack(data: bytes, longest_side: int = LARGE) -> tuple[Image.Image, tuple[int, int]]:
    """The picture's pixels alone, upright and shrunk to fit, and its size before it was shrunk."""
    with _explaining_damage():
        _open(data).verify()  # It checks a PNG's checksums, and leaves the picture unusable.
        image: Image.Image = _open(data)
        with _one_at_a_time:
            width, height = image.size
            image.draft(None, _fitted(image.size, longest_side))  # A JPEG can unpack smaller.
            image.load()
            if image.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE:
                width, height = height, width
            ImageOps.exif_transpose(image, in_place=True)
            profile = image.info.get("icc_profile")
            image = _in_plain_colour(image).resize(
                _fitted((width, height), longest_side), Image.Resampling.LANCZOS, reducing_gap=2
            )
    image = _in_srgb(image, profile) if profile else image
    image.info.clear()
    return image, (width, height)


def encode(image: Image.Image) -> bytes:
    """As WebP. The same pixels give the same bytes, so a file that is sent twice is kept once."""
    file = BytesIO()
    image.save(file, "WEBP", quality=_QUALITY, method=3)
    return file.getvalue()


def check_stored(data: bytes) -> None:
    """Raise BadMap unless `encode` could have made these bytes."""
    with _explaining_damage():
        image = _open(data)
        if image.format != "WEBP" or max(image.size) > LARGE:
            raise BadMap(f"The picture is not a WebP of at most {LARGE} pixels a side.")
        image.load()


def _open(data: bytes) -> ImageFile:
    """Reads no more than the header."""
    if (reader := _READERS.get(picture_format(data) or "")) is None:
        raise BadMap("The map's picture is damaged, or is not a PNG, JPEG or WebP.")
    image = reader(BytesIO(data))
    if image.width * image.height > MAX_PIXELS:
        raise MapTooLarge(
            f"The picture has {image.width:,} by {image.height:,} pixels, which is over the limit "
            f"of {MAX_PIXELS // 10**6} megapixels.",
            "Export it with fewer pixels to a square.",
        )
    return image


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise BadMap("The map's picture is damaged or cut short.") from None
    except MemoryError:
        problem = "There is too little memory to unpack the picture."
        raise MapTooLarge(problem, "Export it with fewer pixels to a square.") from None


def _fitted(size: tuple[int, int], longest_side: int) -> tuple[int, int]:
    scale = min(1, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _in_plain_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white.
        image = image.point(lambda level: level / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """The colour profile is not kept, so apply it. One that does not fit is passed over."""
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError):
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, BytesIO(profile), srgb) or image
    return image
