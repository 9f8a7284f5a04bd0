"""CIEDE2000, after Sharma, Wu and Dalal (2005)."""

import numpy as np
from matplotlib.colors import to_rgba_array

XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def lab(colours):
    rgb = to_rgba_array(list(colours))[:, :3]
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = linear @ XYZ.T / XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return np.column_stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def ciede2000(one, other):
    def vivid(chroma):
        return np.sqrt(chroma**7 / (chroma**7 + 25.0**7))

    def cos(degrees):
        return np.cos(np.radians(degrees))

    lightness, a, b = np.stack([one, other]).T.swapaxes(1, -1)
    a = a * (1.5 - vivid(np.hypot(a, b).mean(axis=0)) / 2)
    chroma, hue = np.hypot(a, b), np.degrees(np.arctan2(b, a))
    turn = (hue[1] - hue[0] + 180) % 360 - 180
    h, c, off = (hue[0] + turn / 2) % 360, chroma.mean(axis=0), (lightness.mean(axis=0) - 50) ** 2
    t = 1 - 0.17 * cos(h - 30) + 0.24 * cos(2 * h) + 0.32 * cos(3 * h + 6) - 0.2 * cos(4 * h - 63)
    dl = (lightness[1] - lightness[0]) / (1 + 0.015 * off / np.sqrt(20 + off))
    dc = (chroma[1] - chroma[0]) / (1 + 0.045 * c)
    dh = 2 * np.sqrt(chroma.prod(axis=0)) * np.sin(np.radians(turn / 2)) / (1 + 0.015 * c * t)
    rotation = -2 * vivid(c) * np.sin(np.radians(60 * np.exp(-(((h - 275) / 25) ** 2))))
    return np.sqrt(dl**2 + dc**2 + dh**2 + rotation * dc * dh)


def least_difference(colours):
    points = lab(colours)
    one, other = np.triu_indices(len(points), 1)
    return ciede2000(points[one], points[other]).min()
