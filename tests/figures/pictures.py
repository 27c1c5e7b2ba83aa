"""Exported figures as other programs draw them."""

import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

RENDERERS = {
    ".svg": ["rsvg-convert", "--width", "1400"],
    ".pdf": ["pdftoppm", "-png", "-scale-to-x", "1400", "-scale-to-y", "-1"],
}


def rendered(path):
    command = RENDERERS[path.suffix]
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return QImage.fromData(subprocess.run([*command, path], capture_output=True, check=True).stdout)


def ink(image, width, height):
    """(height, width): how far each pixel is from white."""
    smooth = (Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
    small = image.scaled(width, height, *smooth).convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(small.constBits(), np.uint8).reshape(height, width, 4)
    return 255.0 - pixels[..., :3].min(axis=2)


def difference(one, other):
    """The share of ink that two pictures do not share, blurred enough to forgive a font."""
    first, second = ink(one, 40, 30), ink(other, 40, 30)
    return np.abs(first - second).sum() / second.sum()
