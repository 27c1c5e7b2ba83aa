"""Exported figures as other programs draw them."""

import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

RENDERERS = {
    ".svg": ["rsvg-convert", "-b", "white", "--width", "700"],
    ".pdf": ["pdftoppm", "-png", "-scale-to-x", "700", "-scale-to-y", "-1"],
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


def missing_ink(one, other):
    """The share of the patches with ink in either picture that are blank in the other."""
    size = (60, max(60 * other.height() // other.width(), 1))
    first, second = ink(one, *size), ink(other, *size)
    inked = np.maximum(first, second) > 12
    return (inked & (np.minimum(first, second) < 0.5)).sum() / inked.sum()
