#!/usr/bin/env python3
"""Writes the small inputs of darktable and Leela Zero into the working directory."""
import math
import random
import struct

WIDTH, HEIGHT = 192, 144
# Of darktable: each module's name, the version of its parameters, their layout and their values.
MODULES: list[tuple[str, int, str, list[float]]] = [
    ('hazeremoval', 1, '2f', [0.2, 0.2]), ('graduatednd', 1, '6f', [0.7, 10, 20, 50, 0.3, 0.2]),
    ('sharpen', 1, '3f', [2, 0.5, 0.5]),
    ('lowpass', 4, 'i4f2i', [0, 1.5, 1.1, 0, 1, 0, 1]), ('bilat', 3, 'i4f', [0, 20, 12, 0.25, 0.5]),
    ('colorcontrast', 2, '4fi', [1.2, 0, 1.1, 0, 1]), ('velvia', 2, '2f', [25, 1]),
    ('vibrance', 2, 'f', [25]), ('bloom', 1, '3f', [20, 70, 15]), ('soften', 1, '4f', [20, 100, 0.3, 30]),
    ('splittoning', 1, '6f', [0.1, 0.5, 0.6, 0.5, 0.5, 33]),
    ('vignette', 4, '6fi2f2i', [60, 50, -0.5, -0.5, 0, 0, 0, 1, 1.2, 0, 1])]
FILTERS, BLOCKS, BOARD = 16, 1, 19 * 19


def write_raw(chance: random.Random) -> None:
    """A DNG file with a Bayer mosaic of waves, edges and noise."""
    pixels = b''.join(
        struct.pack('<H', int(1500 + 900 * math.sin(x / (7 + x % 2 * 5)) * math.cos(y / (9 + y % 2 * 4))
                              + 1000 * (x // 40 % 2 != y // 30 % 2) + chance.randrange(60)))
        for y in range(HEIGHT) for x in range(WIDTH))
    matrix = [8, -2, -1, -4, 12, 2, -1, 2, 6]
    short, long, byte, text, ratio, signed_ratio = 3, 4, 1, 2, 5, 10
    tags: list[tuple[int, int, list[int]]] = [
        (254, long, [0]), (256, long, [WIDTH]), (257, long, [HEIGHT]), (258, short, [16]), (259, short, [1]),
        (262, short, [32803]), (271, text, list(b'Sample\0')), (272, text, list(b'Sample\0')),
        (273, long, [8]), (277, short, [1]), (278, long, [HEIGHT]), (279, long, [len(pixels)]),
        (33421, short, [2, 2]), (33422, byte, [0, 1, 1, 2]), (50706, byte, [1, 4, 0, 0]),
        (50708, text, list(b'Sample\0')), (50717, long, [4095]),
        (50721, signed_ratio, [part for value in matrix for part in (value, 10)]),
        (50728, ratio, [8, 10, 1, 1, 7, 10]), (50778, short, [21])]
    entries, values = b'', b''
    for tag, kind, numbers in tags:
        letter = {byte: 'B', text: 'B', short: 'H', long: 'I', ratio: 'I', signed_ratio: 'i'}[kind]
        packed = struct.pack(f'<{len(numbers)}{letter}', *numbers)
        entries += struct.pack('<HHI', tag, kind, len(numbers) // (2 if kind >= ratio else 1))
        if len(packed) <= 4:
            entries += packed.ljust(4, b'\0')
        else:
            entries += struct.pack('<I', 8 + len(pixels) + len(values))
            values += packed + b'\0' * (len(packed) % 2)
    with open('photo.dng', 'wb') as file:
        file.write(b'II*\0' + struct.pack('<I', 8 + len(pixels) + len(values)) + pixels + values
                   + struct.pack('<H', len(tags)) + entries + b'\0' * 4)


def write_history() -> None:
    """A sidecar file that turns the modules on."""
    steps = ''.join(f'<rdf:li darktable:num="{number}" darktable:operation="{name}" darktable:enabled="1" '
                    f'darktable:modversion="{version}" darktable:params="{struct.pack(layout, *values).hex()}" '
                    'darktable:multi_name="" darktable:multi_priority="0"/>\n'
                    for number, (name, version, layout, values) in enumerate(MODULES))
    with open('photo.xmp', 'w') as file:
        file.write('<x:xmpmeta xmlns:x="adobe:ns:meta/">'
                   '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
                   '<rdf:Description rdf:about="" xmlns:darktable="http://darktable.sf.net/" '
                   f'darktable:xmp_version="4" darktable:history_end="{len(MODULES)}" '
                   'darktable:iop_order_version="2" darktable:auto_presets_applied="0">'
                   f'<darktable:history><rdf:Seq>\n{steps}</rdf:Seq></darktable:history>'
                   '</rdf:Description></rdf:RDF></x:xmpmeta>\n')


def write_network(chance: random.Random) -> None:
    """Random weights for a small residual network, one line for each tensor."""
    def weights(count: int) -> list[float]:
        return [chance.gauss(0, 0.1) for _ in range(count)]

    def convolution(inputs: int, outputs: int, side: int) -> list[list[float]]:
        return [weights(inputs * outputs * side * side), weights(outputs), weights(outputs), [1.0] * outputs]

    tensors = convolution(18, FILTERS, 3)
    for _ in range(2 * BLOCKS):
        tensors += convolution(FILTERS, FILTERS, 3)
    tensors += convolution(FILTERS, 2, 1) + [weights(2 * BOARD * (BOARD + 1)), weights(BOARD + 1)]
    tensors += convolution(FILTERS, 1, 1) + [weights(BOARD * 256), weights(256), weights(256), weights(1)]
    with open('network.txt', 'w') as file:
        file.write('1\n' + ''.join(' '.join(f'{value:.5f}' for value in tensor) + '\n' for tensor in tensors))


if __name__ == '__main__':
    write_raw(random.Random(1))
    write_history()
    write_network(random.Random(2))
