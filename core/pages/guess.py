"""Tells a page from a single line."""

from PIL import Image

_WIDEST_PAGE = 6  # width over height
_LOWEST_PAGE = 150  # pixels
_TALLER_THAN_LINES = 600  # pixels


def has_page_shape(image: Image.Image) -> bool:
    """Tell whether `image` is too large and square to be a likely line, whatever it shows."""
    return image.height >= _TALLER_THAN_LINES and image.width < 2 * image.height


def looks_like_page(image: Image.Image) -> bool:
    """Guess whether `image` holds several lines of writing. The shape alone settles it for most lines."""
    if image.height < _LOWEST_PAGE or image.width > _WIDEST_PAGE * image.height:
        return False
    from htr.core.pages.finder import count_rows

    return count_rows(image) >= 2
