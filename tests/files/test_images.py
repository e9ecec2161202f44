from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from totem.errors import TotemError
from totem.files.images import OUR_FRAME, default_frame, read_image


@pytest.mark.parametrize(
    ("image", "expected"),
    [
        (Image.new("L", (4, 2), 100), 100),
        (Image.new("I;16", (4, 2), 100 * 257), 100),
        (Image.new("RGBA", (4, 2), (200, 200, 200, 0)), 0),
        (Image.new("RGB", (4, 2), (51, 51, 51)).convert("P"), 51),
    ],
)
def test_every_kind_of_png_becomes_rgb(image, expected):
    image.save("frame.png")
    assert np.array_equal(read_image(Path("frame.png")), np.full((2, 4, 3), expected))


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (40, 20)).save("frame.jpg", exif=exif)
    assert read_image(Path("frame.jpg")).shape == (40, 20, 3)


@pytest.mark.parametrize("content", [b"", b"not a picture", OUR_FRAME.read_bytes()[:2000]])
def test_a_damaged_image_is_named(content):
    Path("frame.jpg").write_bytes(content)
    with pytest.raises(TotemError, match=r"^frame\.jpg: "):
        read_image(Path("frame.jpg"))


def test_the_users_frame_is_preferred_to_ours():
    theirs = Path("reference_frames/Film.PNG")
    theirs.parent.mkdir()
    theirs.touch()
    assert default_frame() == theirs
