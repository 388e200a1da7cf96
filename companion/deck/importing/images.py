"""Users' art and photos, made ready for a card."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PIL import Image, ImageChops, ImageCms, ImageFilter, ImageOps, ImageStat

from companion.deck.problems import MAX_PICTURE, MEGABYTE
from companion.errors import InputError
from printables.drawing.palette import PAPER

MAX_MEGAPIXELS = 50

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "GIF", "BMP")
_KEPT_SIDE = 744  # A card's width at 300 dpi.
_BLED_SIDE = 825  # The same with an eighth of an inch of bleed.
_WORKING_SIDE = 2400
_ORIGINAL_LENGTH = 2000
# The last crop is made when the card is drawn, since its text decides how tall the art is.
_LONGEST = 2.2
_SMALL_FILE = 400_000
_METADATA = {"exif", "icc_profile", "transparency", "xmp", "comment", "photoshop"}


@cache
def _formats() -> list[str]:
    import pillow_heif

    pillow_heif.register_heif_opener()
    Image.init()
    return [name for name in _FORMATS if name in Image.OPEN]


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    """The limits are checked before a pixel is decoded."""
    too_large = InputError("A picture can have {most} megapixels at most.", most=MAX_MEGAPIXELS)
    if len(data) > MAX_PICTURE:
        raise InputError("A picture can be {most} MB at most.", most=MAX_PICTURE // MEGABYTE)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_formats()) as image,
        ):
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            yield image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise InputError("This picture cannot be read. Use JPEG, PNG, WebP or HEIC.") from None


def _is_plain(image: Image.Image) -> bool:
    return (
        image.format in ("JPEG", "PNG") and image.mode == "RGB" and not _METADATA & set(image.info)
    )


def _is_ready(image: Image.Image, length: int) -> bool:
    """Such a picture is kept byte for byte, so that export and import never wear it down."""
    return (
        _is_plain(image)
        and min(image.size) <= _BLED_SIDE
        and max(image.size) <= min(image.size) * _LONGEST + 2
        and (length <= _SMALL_FILE or image.format == "JPEG")
    )


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        try:
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            target = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, source, target, outputMode="RGB") or image
        except (OSError, ImageCms.PyCMSError):
            pass  # A broken profile is no reason to refuse the picture.
    return image.convert("RGB")


def _rim_colour(image: Image.Image) -> tuple[int, ...] | str:
    """Of the outermost part of a picture that is not transparent."""
    small = image.resize((63, 88), Image.Resampling.NEAREST)
    solid = small.getchannel("A").point(lambda alpha: 255 * (alpha == 255))
    inside = ImageOps.expand(solid, 2).filter(ImageFilter.MinFilter(3)).crop((2, 2, 65, 90))
    rim = ImageChops.subtract(solid, inside)
    return tuple(ImageStat.Stat(small.convert("RGB"), rim).median) if rim.getbbox() else PAPER


def _upright(image: Image.Image, side: int, *, whole: bool = False) -> Image.Image:
    """In sRGB, opaque, and with its shorter side no longer than `side`.

    Art lies on the card's paper. The rounded corners of a `whole` card take the colour of its rim.
    """
    profile = image.info.get("icc_profile")
    image.draft(None, (side, side))
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("RGB", "CMYK", "L"):
        image = image.convert("RGB")
    scale = min(1.0, side / min(image.size))
    image.thumbnail((image.width * scale, image.height * scale), Image.Resampling.LANCZOS)
    image = ImageOps.exif_transpose(image)  # Only now, since it makes a copy.
    if image.mode != "RGBA":
        return _in_srgb(image, profile)
    alpha, image = image.getchannel("A"), _in_srgb(image.convert("RGB"), profile)
    ground = _rim_colour(Image.merge("RGBA", (*image.split(), alpha))) if whole else PAPER
    paper = Image.new("RGB", image.size, ground)
    paper.paste(image, mask=alpha)
    return paper


def upright(data: bytes) -> Image.Image:
    """Any common picture as an upright, opaque RGB one, with pixels to spare for cropping."""
    with _opened(data) as image:
        return _upright(image, _WORKING_SIDE)


def stored(image: Image.Image, side: int = _KEPT_SIDE) -> bytes:
    """An upright picture as a deck keeps it: no larger than print needs, and without metadata."""
    shorter = min(image.size)
    scale = min(1.0, side / shorter)
    width, height = (round(min(each, shorter * _LONGEST) * scale) for each in image.size)
    return _jpeg(ImageOps.fit(image, (width, height), Image.Resampling.LANCZOS))


def _jpeg(image: Image.Image) -> bytes:
    image.info.clear()  # A phone records where the photo was taken.
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85, optimize=True)
    return file.getvalue()


def prepared(data: bytes, *, whole: bool = False) -> bytes:
    """Any common picture file as a deck keeps it: as art, or as a `whole` card or back."""
    with _opened(data) as image:
        if not _is_ready(image, len(data)):
            side = _BLED_SIDE if whole else _KEPT_SIDE
            return stored(_upright(image, side, whole=whole), side)
        image.load()
        return data


def original(data: bytes) -> bytes:
    """Any common picture file as a deck keeps it to crop again: all of it, without metadata."""
    with _opened(data) as image:
        if _is_plain(image) and image.format == "JPEG" and max(image.size) <= _ORIGINAL_LENGTH:
            image.load()
            return data
        kept = _upright(image, _ORIGINAL_LENGTH)
        kept.thumbnail((_ORIGINAL_LENGTH, _ORIGINAL_LENGTH), Image.Resampling.LANCZOS)
        return _jpeg(kept)
