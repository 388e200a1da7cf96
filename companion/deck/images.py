"""Users' art and photos, made ready for a card."""

import io
import warnings
from functools import cache

from PIL import Image, ImageCms, ImageOps

from companion.deck.problems import MAX_BYTES, MAX_MEGABYTES
from companion.rules.errors import InputError

MAX_MEGAPIXELS = 50
LEAST_DPI = 150
SUFFIXES = ("jpg", "jpeg", "png", "webp", "heic", "heif", "avif", "tif", "tiff", "gif", "bmp")

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "GIF", "BMP")
_PANEL_INCHES = (63 / 25.4, 44 / 25.4)
_KEPT_DPI = 300
# A card's panel is taller or flatter as its text needs, so some room is left for that last crop.
_TALLEST, _FLATTEST = 1.0, 2.2
_SMALL_FILE = 400_000
_PAPER = "#f3e9d2"


@cache
def _formats() -> list[str]:
    import pi_heif  # type: ignore[import-untyped,unused-ignore]

    pi_heif.register_heif_opener()
    Image.init()
    return [name for name in _FORMATS if name in Image.OPEN]


def _too_large() -> InputError:
    return InputError("A picture can have {most} megapixels at most.", most=MAX_MEGAPIXELS)


def _dpi(size: tuple[int, int]) -> float:
    return min(size[0] / _PANEL_INCHES[0], size[1] / _PANEL_INCHES[1])


def _is_ready(image: Image.Image, length: int) -> bool:
    """Such a picture is kept byte for byte, so that export and import never wear it down."""
    return (
        image.format in ("JPEG", "PNG")
        and image.mode == "RGB"
        and not {"exif", "icc_profile", "transparency", "xmp"} & set(image.info)
        and _dpi(image.size) <= _KEPT_DPI + 2
        and _TALLEST - 0.1 <= image.width / image.height <= _FLATTEST + 0.1
        and (length <= _SMALL_FILE or image.format == "JPEG")
    )


def _fitted(image: Image.Image) -> Image.Image:
    width = min(image.width, round(image.height * _FLATTEST))
    height = min(image.height, round(image.width / _TALLEST))
    scale = min(1.0, _KEPT_DPI / _dpi((width, height)))
    size = (max(round(width * scale), 1), max(round(height * scale), 1))
    return ImageOps.fit(image, size, Image.Resampling.LANCZOS)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        try:
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            target = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, source, target, outputMode="RGB") or image
        except (OSError, ImageCms.PyCMSError):
            pass  # A broken profile is no reason to refuse the picture.
    return image.convert("RGB")


def _converted(image: Image.Image) -> bytes:
    profile = image.info.get("icc_profile")
    image.draft(None, (1600, 1600))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        art = _fitted(image.convert("RGBA"))
        image = Image.alpha_composite(Image.new("RGBA", art.size, _PAPER), art).convert("RGB")
    else:
        image = _fitted(image if image.mode in ("RGB", "CMYK", "L") else image.convert("RGB"))
    image = _in_srgb(image, profile)
    image.info.clear()  # A phone records where the photo was taken.
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85, optimize=True)
    return file.getvalue()


def prepared(data: bytes) -> bytes:
    """Any common picture as an upright, opaque RGB one, cropped and no larger than print needs."""
    if len(data) > MAX_BYTES:
        raise InputError("A picture can be {most} MB at most.", most=MAX_MEGABYTES)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Image.open(io.BytesIO(data), formats=_formats()) as image:
                if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                    raise _too_large()
                if not _is_ready(image, len(data)):
                    return _converted(image)
                image.load()
                return data
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise InputError("This picture cannot be read. Use JPEG, PNG, WebP or HEIC.") from None


def blur_warning(picture: bytes) -> InputError | None:
    """A word of warning if a prepared picture has too few pixels to print well."""
    with Image.open(io.BytesIO(picture)) as image:
        dpi = _dpi(image.size)
    if dpi >= LEAST_DPI:
        return None
    return InputError(
        "The picture prints at {dpi} dpi, under {least} dpi, and will look blurred. Use one of "
        "{width}×{height} pixels or more.",
        dpi=int(dpi),
        least=LEAST_DPI,
        width=int(_PANEL_INCHES[0] * LEAST_DPI) + 1,
        height=int(_PANEL_INCHES[1] * LEAST_DPI) + 1,
    )
