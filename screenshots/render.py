#!/usr/bin/env python3
"""Draws the output of `tmux capture-pane -e -p -N` as a picture of a terminal window.

Needs Pillow, wcwidth 0.3 or later, fontconfig, DejaVu Sans Mono, Noto Sans CJK and Noto Color Emoji.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont
from wcwidth import iter_graphemes, wcswidth

Rgb = tuple[int, int, int]

# Pixels, at twice the nominal size.
CELL_WIDTH, CELL_HEIGHT, BASELINE = 18, 38, 29
FONT_SIZE, HAN_SIZE, EMOJI_SIZE = 30, 33, 32
STROKE, PADDING, TITLE_BAR, MARGIN, CORNER = 2, 24, 64, 56, 22
EMOJI_STRIKE = 109  # The only size that Noto Color Emoji has.
OVERSAMPLE = 4


@dataclass(frozen=True)
class Palette:
    foreground: str
    background: str
    title_bar: str
    ansi: str

    def colour(self, colour: int | Rgb | None, default: str) -> Rgb:
        if colour is None:
            return rgb(default)
        if isinstance(colour, tuple):
            return colour
        if colour < 16:
            return rgb(self.ansi.split()[colour])
        if colour >= 232:
            grey = 8 + 10 * (colour - 232)
            return grey, grey, grey
        levels, cube = (0, 95, 135, 175, 215, 255), colour - 16
        return levels[cube // 36], levels[cube // 6 % 6], levels[cube % 6]


DARK = Palette(
    foreground="#d9e1ec",
    background="#111822",
    title_bar="#1c2634",
    ansi="#1c2634 #f2777f #8fd694 #eec877 #6cabf7 #c59df5 #5fd0dc #c3ccd9 "
    "#66758a #ff959c #aae8ae #fadb96 #92c2ff #d9baff #8ae4ed #ffffff",
)
LIGHT = Palette(
    foreground="#222b38",
    background="#fcfcfa",
    title_bar="#e9ebee",
    ansi="#222b38 #c4313d #22793a #936500 #1b62c9 #8546c9 #0b7a88 #cfd4db "
    "#778291 #dd4a55 #2f944b #ad7b08 #367be0 #9c60dd #1594a4 #ffffff",
)


@dataclass(frozen=True)
class Style:
    foreground: int | Rgb | None = None
    background: int | Rgb | None = None
    attributes: frozenset[int] = frozenset()


BOLD, DIM, ITALIC, UNDERLINE, REVERSE, STRIKE = 1, 2, 3, 4, 7, 9
SWITCHES_OFF = {22: {BOLD, DIM}, 23: {ITALIC}, 24: {UNDERLINE}, 27: {REVERSE}, 29: {STRIKE}}
ESCAPE = re.compile(r"(\x1b\[[0-9;:?]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\))")


@dataclass(frozen=True)
class Cell:
    column: int
    row: int
    text: str
    width: int
    style: Style


def rgb(colour: str) -> Rgb:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return red, green, blue


def mix(one: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def restyle(style: Style, parameters: str) -> Style:
    """Applies one SGR sequence. Every kind of underline is drawn as the plain one."""
    codes = (int(parameter.split(":")[0] or 0) for parameter in parameters.split(";"))

    def extended() -> int | Rgb:
        return next(codes, 0) % 256 if next(codes, 5) == 5 else (next(codes, 0), next(codes, 0), next(codes, 0))

    for code in codes:
        if code == 0:
            style = Style()
        elif code < 10:
            style = replace(style, attributes=style.attributes | {code})
        elif code in SWITCHES_OFF:
            style = replace(style, attributes=style.attributes - SWITCHES_OFF[code])
        elif code // 10 in (3, 4, 9, 10):
            digit = code % 10
            colour = extended() if digit == 8 else None if digit == 9 else digit + 8 * (code >= 90)
            style = replace(style, foreground=colour) if code // 10 in (3, 9) else replace(style, background=colour)
        elif code == 58:
            extended()  # The colour of underlines.
    return style


def parse(lines: list[str]) -> Iterator[Cell]:
    style = Style()
    for row, line in enumerate(lines):
        column = 0
        for piece in ESCAPE.split(line):
            if piece.startswith("\x1b"):
                if piece.endswith("m") and "?" not in piece:
                    style = restyle(style, piece[2:-1])
                continue
            for cluster in iter_graphemes(piece):
                width = 8 - column % 8 if cluster == "\t" else min(wcswidth(cluster), 2)
                if width > 0:
                    yield Cell(column, row, cluster, width, style)
                    column += width


@cache
def load_font(file: str, index: int, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, index)


def find_font(pattern: str, size: int) -> ImageFont.FreeTypeFont:
    found = subprocess.run(["fc-match", "-f", "%{index} %{file}", pattern], capture_output=True, text=True, check=True)
    index, file = found.stdout.split(" ", 1)
    return load_font(file, int(index), EMOJI_STRIKE if "ColorEmoji" in file else size)


@cache
def font_for(character: str, wide: bool, bold: bool, italic: bool) -> ImageFont.FreeTypeFont:
    family, size = ("Noto Sans Mono CJK SC", HAN_SIZE) if wide else ("DejaVu Sans Mono,DejaVu Sans", FONT_SIZE)
    return find_font(f"{family}:charset={ord(character):x}{':bold' * bold}{':italic' * italic}", size)


@cache
def emoji(cluster: str) -> Image.Image:
    font = find_font("Noto Color Emoji", EMOJI_STRIKE)
    picture = Image.new("RGBA", (round(font.getlength(cluster)), 128))
    ImageDraw.Draw(picture).text((0, 0), cluster, font=font, embedded_color=True)
    picture.thumbnail((2 * CELL_WIDTH, EMOJI_SIZE), Image.Resampling.LANCZOS)
    return picture


def is_emoji(cell: Cell) -> bool:
    first = ord(cell.text[0])
    return cell.width == 2 and ("\ufe0f" in cell.text or 0x231A <= first <= 0x2B55 or 0x1F000 <= first <= 0x1FAFF)


# The arms of each line character: left, right, up and down. Capitals are heavy.
ARMS = dict(
    zip(
        "─│┌┐└┘├┤┬┴┼╴╶╵╷━┃┏┓┗┛┣┫┳┻╋╸╺╹╻",
        re.findall(
            r"\w+", "lr ud rd ld ru lu udr udl lrd lru lrud l r u d LR UD RD LD RU LU UDR UDL LRD LRU LRUD L R U D"
        ),
        strict=True,
    )
)
ROUNDED = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}
SHADES = {"░": 64, "▒": 128, "▓": 192}
# Left, top, right and bottom, in eighths of a cell.
UPPER_LEFT, UPPER_RIGHT, LOWER_LEFT, LOWER_RIGHT = (0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8)
BLOCKS = {
    **{block: [(0, 7 - index, 8, 8)] for index, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: [(0, 0, index + 1, 8)] for index, block in enumerate("▏▎▍▌▋▊▉")},
    **{
        block: [part for bit, part in enumerate((UPPER_LEFT, UPPER_RIGHT, LOWER_LEFT, LOWER_RIGHT)) if index >> bit & 1]
        for index, block in enumerate("▘▝▀▖▌▞▛▗▚▐▜▄▙▟", start=1)
    },
    "▔": [(0, 0, 8, 1)],
    "▕": [(7, 0, 8, 8)],
}


@cache
def shape(character: str) -> Image.Image | None:
    """The mask of a line or block character. A font's own would leave gaps between rows."""
    width, height, half = CELL_WIDTH * OVERSAMPLE, CELL_HEIGHT * OVERSAMPLE, STROKE * OVERSAMPLE // 2
    x, y = width // 2, height // 2
    mask = Image.new("L", (width, height), SHADES.get(character, 0))
    if character in ARMS:
        for arm in ARMS[character]:
            reach = half * 2 if arm.isupper() else half
            left, top, right, bottom = x - reach, y - reach, x + reach, y + reach
            side = arm.lower()
            left, top = 0 if side == "l" else left, 0 if side == "u" else top
            mask.paste(255, (left, top, width if side == "r" else right, height if side == "d" else bottom))
    elif character in ROUNDED:
        # One corner of a rounded box whose other three lie outside the cell.
        across, down = ROUNDED[character]
        left, right = sorted((x, x + across * 3 * width))
        top, bottom = sorted((y, y + down * 3 * height))
        box = (left - half, top - half, right + half - 1, bottom + half - 1)
        ImageDraw.Draw(mask).rounded_rectangle(box, x + half, outline=255, width=2 * half)
    elif character in BLOCKS:
        for left, top, right, bottom in BLOCKS[character]:
            mask.paste(255, (left * width // 8, top * height // 8, right * width // 8, bottom * height // 8))
    elif character not in SHADES:
        return None
    return mask.reduce(OVERSAMPLE)


def colours(style: Style, palette: Palette) -> tuple[Rgb, Rgb]:
    ink = palette.colour(style.foreground, palette.foreground)
    paper = palette.colour(style.background, palette.background)
    if REVERSE in style.attributes:
        ink, paper = paper, ink
    return mix(ink, paper, 0.45) if DIM in style.attributes else ink, paper


def draw_cell(screen: Image.Image, cell: Cell, ink: Rgb) -> None:
    left, top, width = cell.column * CELL_WIDTH, cell.row * CELL_HEIGHT, cell.width * CELL_WIDTH
    attributes = cell.style.attributes
    if mask := shape(cell.text):
        screen.paste(ink, (left, top), mask)
    elif is_emoji(cell):
        picture = emoji(cell.text)
        screen.paste(picture, (left + (width - picture.width) // 2, top + (CELL_HEIGHT - picture.height) // 2), picture)
    elif not cell.text.isspace():
        font = font_for(cell.text[0], cell.width == 2, BOLD in attributes, ITALIC in attributes)
        ImageDraw.Draw(screen).text((left + width // 2, top + BASELINE), cell.text, ink, font, anchor="ms")
    for attribute, y in ((UNDERLINE, BASELINE + 5), (STRIKE, BASELINE - 10)):
        if attribute in attributes:
            screen.paste(ink, (left, top + y, left + width, top + y + STROKE))


def draw_screen(capture: str, palette: Palette, cursor: tuple[int, int] | None) -> Image.Image:
    lines = capture.removesuffix("\n").split("\n")
    cells = list(parse(lines))
    columns = max((cell.column + cell.width for cell in cells), default=1)
    screen = Image.new("RGB", (columns * CELL_WIDTH, len(lines) * CELL_HEIGHT), palette.background)
    # Backgrounds go first, because italics lean into the next cell.
    for cell in cells:
        left, top = cell.column * CELL_WIDTH, cell.row * CELL_HEIGHT
        screen.paste(colours(cell.style, palette)[1], (left, top, left + cell.width * CELL_WIDTH, top + CELL_HEIGHT))
    for cell in cells:
        draw_cell(screen, cell, colours(cell.style, palette)[0])
    if cursor:
        left, top = cursor[0] * CELL_WIDTH, cursor[1] * CELL_HEIGHT
        screen.paste(palette.foreground, (left, top + 3, left + 3, top + CELL_HEIGHT - 3))
    return screen


def rounded_mask(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", (size[0] * 2, size[1] * 2))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 2, fill=255)
    return mask.reduce(2)


def draw_window(screen: Image.Image, palette: Palette, title: str) -> Image.Image:
    size = (screen.width + 2 * PADDING, screen.height + 2 * PADDING + TITLE_BAR)
    window = Image.new("RGB", size, palette.background)
    window.paste(palette.title_bar, (0, 0, window.width, TITLE_BAR))
    window.paste(screen, (PADDING, TITLE_BAR + PADDING))
    for index, button in enumerate(("#f2655c", "#f5bd45", "#4cc45a")):
        window.paste(button, (28 + 40 * index, TITLE_BAR // 2 - 12), rounded_mask((24, 24), 12))
    quiet = mix(rgb(palette.foreground), rgb(palette.title_bar), 0.4)
    font = find_font("Noto Sans CJK SC", 25)
    ImageDraw.Draw(window).text((window.width // 2, TITLE_BAR // 2), title, quiet, font, anchor="mm")

    outline = rounded_mask(size, CORNER)
    shadow = Image.new("L", (size[0] + 2 * MARGIN, size[1] + 2 * MARGIN))
    shadow.paste(100, (MARGIN, MARGIN + 12), outline)
    picture = Image.new("RGBA", shadow.size)
    picture.putalpha(shadow.filter(ImageFilter.GaussianBlur(16)))
    # The rim keeps the window distinct on a page of its own colour.
    rim = mix(rgb(palette.title_bar), rgb(palette.foreground), 0.16)
    picture.paste((*rim, 255), (MARGIN - 2, MARGIN - 2), rounded_mask((size[0] + 4, size[1] + 4), CORNER + 2))
    picture.paste(window, (MARGIN, MARGIN), outline)
    return picture


def render(
    capture: str, *, light: bool = False, cursor: tuple[int, int] | None = None, title: str = "ocean-chat"
) -> Image.Image:
    """The picture of `capture`, with a caret at the column and row `cursor`, counted from 0."""
    palette = LIGHT if light else DARK
    return draw_window(draw_screen(capture, palette, cursor), palette, title)


def position(text: str) -> tuple[int, int]:
    column, row = text.split(",")
    return int(column), int(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("capture", type=Path, help="a file saved from tmux capture-pane")
    parser.add_argument("out", type=Path, help="the PNG file to write")
    parser.add_argument("--light", action="store_true", help="use a light palette")
    parser.add_argument("--cursor", type=position, metavar="X,Y", help="draw the caret in this cell, counted from 0")
    parser.add_argument("--title", default="ocean-chat", help="the window's title")
    arguments = parser.parse_args()
    try:
        capture = arguments.capture.read_text(encoding="utf-8-sig", errors="replace")
        picture = render(capture, light=arguments.light, cursor=arguments.cursor, title=arguments.title)
        picture.save(arguments.out, optimize=True)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
