import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms

from affray.maps.errors import BadMap, MapTooLarge
from affray.maps.images import LARGE
from affray.maps.reading import Scale, read_map
from tests.app.maps.files import BLUE, RED, opened, picture, saved, vtt


def stored(data):
    return opened(read_map(data, Scale(across=4)).encoded().webp)


@pytest.mark.parametrize("scale", [Scale(square=20), Scale(across=4)])
def test_a_plain_picture_is_scaled_by_one_square_or_by_its_width(scale):
    layout = read_map(picture(), scale).encoded().layout
    assert (layout.features, layout.picture.size, layout.picture.at) == ((), (8, 6), (0, 0))


@pytest.mark.parametrize("corner", [(5, 12), (65, 32)])
def test_the_corner_of_any_marked_square_lands_on_the_fights_grid(corner):
    assert read_map(picture(), Scale(20, offset=corner)).at == (-0.5, -0.8)


@pytest.mark.parametrize(
    ("scale", "cause"),
    [
        (Scale(), "does not say how large"),
        (Scale(20, 4), "twice"),
        (Scale(0), "above 0"),
        (Scale(across=float("nan")), "above 0"),
        (Scale(20, offset=(float("inf"), 0)), "offset"),
        (Scale(5000), "0.032 by 0.024 yards"),
        (Scale(1e-320), "inf by inf yards"),
    ],
)
def test_a_senseless_scale_is_refused(scale, cause):
    with pytest.raises(BadMap, match=cause):
        read_map(picture(), scale)


def test_a_universal_vtt_file_takes_no_scale():
    with pytest.raises(BadMap, match="for itself"):
        read_map(vtt(), Scale(20))


def test_nothing_but_the_pixels_is_kept():
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = "the trap is in the hall"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = picture(kind="JPEG", exif=exif, icc_profile=profile, xmp=b"the trap") + b"the trap"
    webp = read_map(photo, Scale(20)).encoded().webp
    assert b"the trap" not in webp
    assert not {"exif", "icc_profile", "xmp"} & opened(webp).info.keys()


def test_a_photograph_taken_sideways_is_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    file = read_map(picture(kind="JPEG", exif=exif), Scale(20))
    assert (file.size, file.image.size) == ((6, 8), (60, 80))
    assert file.image.getpixel((50, 10)) == pytest.approx(RED, abs=10)


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("RGB", (40, 40), BLUE).quantize(), "PNG", BLUE),
        (Image.new("RGB", (40, 40), BLUE).convert("CMYK"), "JPEG", BLUE),
        (Image.new("I;16", (40, 40), 100 * 257), "PNG", (100, 100, 100)),
        (Image.new("1", (40, 40), 1), "PNG", (255, 255, 255)),
        (Image.new("RGBA", (40, 40), (*BLUE, 128)), "WEBP", (*BLUE, 128)),
    ],
    ids=lambda value: getattr(value, "mode", ""),
)
def test_every_kind_of_pixel_keeps_its_colour(image, kind, colour):
    assert stored(saved(image, kind)).getpixel((20, 20)) == pytest.approx(colour, abs=6)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_large_picture_is_shrunk_and_its_scale_is_not(kind):
    file = read_map(picture((3 * LARGE, 120), kind), Scale(48))
    assert (file.size, file.image.size) == ((512, 5), (LARGE, 40))


def test_too_many_pixels_are_refused_by_the_header_alone():
    png = picture()
    header = b"IHDR" + struct.pack(">II", 10_001, 10_000) + png[24:29]
    with pytest.raises(MapTooLarge, match="100 megapixels"):
        read_map(vtt(png=png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_cut_short_is_refused(kind):
    whole = picture(kind=kind)
    for length in range(12, len(whole) - 20, 23):
        with pytest.raises(BadMap, match="damaged"):
            read_map(whole[:length], Scale(20))


def test_a_png_with_any_byte_changed_is_refused():
    whole, dice = picture(), random.Random(1)
    for at in range(8, len(whole) - 12):
        spoilt = bytearray(whole)
        spoilt[at] ^= dice.randint(1, 255)
        with pytest.raises(BadMap):
            read_map(bytes(spoilt), Scale(20))
