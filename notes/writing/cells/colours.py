"""The colour scales of charts, and images in those colours."""

from base64 import b64encode
from functools import cache
from io import BytesIO

from notes.writing.cells.outputs import Image, Scale

SHADES = 255
# Evenly spaced. The first follows viridis, by Nathaniel Smith, Stéfan van der Walt and Eric Firing (CC0).
STOPS = {
    "viridis": "440154 472d7b 3b528b 2c728e 21918c 28ae80 5ec962 addc30 fde725",
    "gray": "000000 ffffff",
    "diverging": "24509a 7fa8d6 f4f2ee e08e74 a82323",
}


def colour_of(value: float, scale: Scale) -> str:
    within = min(max(value, scale.low), scale.high) - scale.low
    share = within / (scale.high - scale.low) if scale.high > scale.low else 0.5
    return f"#{_shades(scale.colours, scale.backwards)[round(share * (SHADES - 1))].hex()}"


def image_address(image: Image, scale: Scale | None) -> str:
    return _png(image.content, (image.width, image.height), scale)


def scale_address(scale: Scale) -> str:
    """A strip with the highest value at its top."""
    return _png(bytes(reversed(range(SHADES))), (1, SHADES), scale)


def _png(pixels: bytes, size: tuple[int, int], scale: Scale | None) -> str:
    from PIL.Image import frombytes  # which a server that shows no image need not load

    picture, file = frombytes("P" if scale else "RGB", size, pixels), BytesIO()
    if scale:
        picture.putpalette(b"".join(_shades(scale.colours, scale.backwards)) + bytes(3))
        picture.info["transparency"] = SHADES
    picture.save(file, "PNG")
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


@cache
def _shades(colours: str, backwards: bool) -> list[bytes]:
    stops = [bytes.fromhex(stop) for stop in STOPS[colours].split()]
    shades = []
    for shade in range(SHADES):
        along = shade / (SHADES - 1) * (len(stops) - 1)
        before = min(int(along), len(stops) - 2)
        pairs = zip(stops[before], stops[before + 1], strict=True)
        shades.append(bytes(round(low + (high - low) * (along - before)) for low, high in pairs))
    return shades[::-1] if backwards else shades
