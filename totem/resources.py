"""Where the shipped data lives."""

from pathlib import Path


def resource(folder: str) -> Path:
    """A folder such as `shaders` or `presets`: in a wheel, or else in the checkout."""
    package = Path(__file__).parent
    installed = package / "data" / folder
    return installed if installed.is_dir() else package.parent / folder
