"""Draws the report of `stress` on docs/wrong.cpp as a terminal, in English and in Chinese.

Run it at the top of the checkout: python3 docs/draw_stress.py target/release/magicboard
"""

import re
import subprocess
import sys
import textwrap
from html import escape
from pathlib import Path
from unicodedata import east_asian_width

ARGUMENTS = ["stress", "acwing1107", "docs/wrong.cpp"]
COLUMNS = 94
# In pixels.
CELL_WIDTH, LINE_HEIGHT, GAP_HEIGHT, MARGIN = 8.5, 19, 9, 20
STYLE = (
    "text{font:14px ui-monospace,Consolas,Menlo,'DejaVu Sans Mono','Microsoft YaHei',"
    "'PingFang SC',monospace;fill:#23201c}.paper{fill:#faf7f1;stroke:#ddd6c8}"
    ".command{font-weight:700}.verdict{fill:#a3261c}.mistake{fill:#1f6f68}"
    "@media(prefers-color-scheme:dark){text{fill:#ece8e0}.paper{fill:#191b1d;stroke:#33373b}"
    ".verdict{fill:#ff9d92}.mistake{fill:#63c7ba}}"
)


def columns(text):
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def spans(line):
    """Places each word that follows a run of spaces, so that boards align in any font."""
    words = re.finditer(r"\S+" if "  " in line else r".+", line)
    for word in words:
        x = MARGIN + CELL_WIDTH * columns(line[: word.start()])
        yield f'<tspan x="{x:g}">{escape(word[0])}</tspan>'


def draw(program, flags, mistake_label):
    command = ["magicboard", *ARGUMENTS, *flags]
    ran = subprocess.run([program, *command[1:]], capture_output=True, encoding="utf-8")
    assert ran.returncode == 1 and mistake_label in ran.stdout, ran
    y, texts = MARGIN, []
    for line in ["$ " + " ".join(command), *ran.stdout.rstrip().splitlines()]:
        if not line:
            y += GAP_HEIGHT
            continue
        kinds = {"$ ": "command", "wrong:": "verdict", mistake_label: "mistake"}
        kind = "".join(f' class="{kinds[start]}"' for start in kinds if line.startswith(start))
        for part in textwrap.wrap(line, COLUMNS * len(line) // columns(line)):
            y += LINE_HEIGHT
            texts.append(f'<text y="{y - 5}"{kind}>{"".join(spans(part))}</text>')
    width, height = round(2 * MARGIN + CELL_WIDTH * COLUMNS), y + MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img">',
            f"<title>{' '.join(command)}</title>",
            f"<style>{STYLE}</style>",
            f'<rect x="0.5" y="0.5" width="{width - 1}" height="{height - 1}" rx="12" class="paper"/>',
            *texts,
            "</svg>\n",
        ]
    )


for name, lang, label in [("stress", "en", "Likely mistake"), ("stress.zh-CN", "zh", "可能的原因")]:
    svg = draw(sys.argv[1], ["--lang", lang], label)
    Path(f"docs/{name}.svg").write_text(svg, encoding="utf-8")
