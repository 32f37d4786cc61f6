"""Times `grade` on a made-up class, as Moodle and 超星学习通 export one, and checks every verdict.

python3 benches/classroom.py target/release/magicboard [--times 10] [--keep DIR]

It needs g++, Python, Java, Free Pascal, Go and 7-Zip.
"""

import argparse
import io
import json
import shutil
import struct
import subprocess
import tempfile
import time
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

SOLUTIONS = Path(__file__).parent.parent / "tests/programs/solutions"
SURNAMES = "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施张孔"
GIVEN_NAMES = "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥春秋"
FIRST_NUMBER = 20260001
CLASS_SIZE = 60

Files = dict[str, bytes]


@dataclass
class Homework:
    """One student's files, and the verdict that they should get. With no files, they are absent."""

    verdict: str
    files: Files


class GbkEntry(zipfile.ZipInfo):
    """An entry whose name is stored as Chinese Windows stores it."""

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:
        return self.filename.encode("gbk"), self.flag_bits


def zipped(files: Files, entry: type[zipfile.ZipInfo] = GbkEntry) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(entry(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def seven_zipped(name: str, data: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / name).write_bytes(data)
        tool = shutil.which("7zz") or "7z"
        subprocess.run([tool, "a", "-bso0", "-bsp0", "a.7z", name], cwd=folder, check=True)
        return (Path(folder) / "a.7z").read_bytes()


def rarred(name: str, data: bytes) -> bytes:
    """A RAR 4 archive of one stored file, since no free tool writes one."""

    def block(kind: int, flags: int, fields: bytes) -> bytes:
        header = struct.pack("<BHH", kind, flags, 7 + len(fields)) + fields
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    size, checksum = len(data), zlib.crc32(data)
    fields = struct.pack("<IIBIIBBHI", size, size, 2, checksum, 0, 20, 0x30, len(name), 0x20)
    file_header = block(0x74, 0x8000, fields + name.encode())
    return b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6)) + file_header + data


def solution(extension: str, *edits: tuple[str, str]) -> bytes:
    text = (SOLUTIONS / f"right_1151.{extension}").read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text.encode()


def cpp(*edits: tuple[str, str]) -> bytes:
    """Most students include the whole library, which is most of the time that a build takes."""
    return solution("cpp", ("<cstdio>", "<bits/stdc++.h>"), *edits)


def forms_of_right_programs() -> list[Files]:
    visual_studio = solution(
        "cpp", ("scanf", "scanf_s"), ("int main", "void main"), ("return 0;", "")
    )
    utf16 = ('#include "stdafx.h"\n' + visual_studio.decode()).encode("utf-16")
    project = {
        "魔板/include/board.h": b"int solve();",
        "魔板/src/board.cpp": cpp(("int main", "int solve")),
        "魔板/src/main.cpp": b'#include "board.h"\nint main() { return solve(); }',
        "魔板/cmake-build-debug/CMakeFiles/CMakeCXXCompilerId.cpp": b"int main() {}",
    }
    solution_folder = {
        "实验三/源.cpp": utf16,
        "实验三/stdafx.cpp": b'#include "stdafx.h"',
        "实验三/stdafx.h": b"#include <tchar.h>",
        "实验三/.vs/v17/ipch/源.ipch": bytes(30 << 20),
        "实验三/x64/Debug/实验三.exe": bytes(1 << 20),
    }
    return [
        {"工程.zip": zipped(project)},
        {"实验三.zip": zipped(solution_folder)},
        {"外层.zip": zipped({"内层.zip": zipped({"魔板.cpp": cpp()})})},
        {"作业.7z": seven_zipped("魔板.cpp", cpp())},
        {"作业.rar": rarred("main.cpp", cpp())},
        {"main.cpp.txt": cpp()},
        {"魔板.cpp": cpp().decode().encode("utf-16")},
        {"草稿.cpp": cpp(("dep[k]>n", "dep[k]>=n")), "最终版.cpp": cpp()},
        {"py.zip": zipped({"main.py": b"import board", "board.py": solution("py")})},
        {"main.pas": solution("pas")},
        {"main.go": solution("go")},
        *[{"Main.java": solution("java")}] * 3,
        *[{"魔板.py": solution("py")}] * 3,
        *[{"main.c": solution("c")}] * 4,
    ]


def made_up_class() -> list[Homework]:
    hanging = [
        {"a.cpp": cpp(("head++;", ""))},
        {"a.cpp": cpp(("p=par[p]) w+=op[p];", "p=p) w=op[p];"))},
        {"a.cpp": cpp(("==1 && n!=-1){", "){ if(n==-1) continue;"))},
        {"a.py": solution("py", ("del words[:9]", "while True: pass"))},
        {"Main.java": solution("java", ("queue.remove()", "queue.peek()"))},
    ]
    wrong = [
        *[{"a.cpp": cpp(("dep[k]>n", "dep[k]>=n"))}] * 4,
        *[{"a.cpp": cpp(("reverse(w.begin(),w.end());", ""))}] * 2,
        {"a.cpp": cpp(("{0,5,1,3,4,6,2,7}", "{0,2,6,3,4,1,5,7}"))},
        {"a.cpp": cpp(("int n, g[8];", 'int n, g[8]; puts("请输入：");'))},
        {"a.py": solution("py", ("<= limit", "< limit"))},
        {"a.py": b"print('2  AB')\nprint('1  A')"},
    ]
    homework = [
        *(Homework("pass", files) for files in forms_of_right_programs()),
        *(Homework("timeout", files) for files in hanging),
        *(Homework("wrong", files) for files in wrong),
        Homework("crash", {"a.cpp": cpp(("g[8];", "*g = 0;"))}),
        Homework("compile-error", {"a.cpp": cpp(("head++;", "head++；"))}),
        Homework("no-program", {"实验报告.docx": zipped({"word/document.xml": b""})}),
        Homework("no-program", {"坏的.zip": zipped({"a.cpp": cpp()})[:300]}),
        *[Homework("absent", {})] * 2,
    ]
    return homework + [Homework("pass", {"main.cpp": cpp()})] * (CLASS_SIZE - len(homework))


def name_of(index: int) -> str:
    return SURNAMES[index % len(SURNAMES)] + "某" + GIVEN_NAMES[index // len(SURNAMES)]


def moodle(homework: list[Homework]) -> bytes:
    files = {
        f"{name_of(index)}_{7000 + index}_assignsubmission_file_/{name}": data
        for index, own in enumerate(homework)
        for name, data in own.files.items()
    }
    return zipped(files, zipfile.ZipInfo)


def chaoxing(homework: list[Homework]) -> bytes:
    files = {
        f"魔板作业/{FIRST_NUMBER + index}-{name_of(index)}.zip": zipped(
            {**own.files, "答题记录.doc": b""}
        )
        for index, own in enumerate(homework)
        if own.files
    }
    return zipped(files)


def mark(program: Path, export: Path, roster: Path, homework: list[Homework]) -> float:
    """The seconds that it took."""
    report = export.with_suffix("")
    command: list[str | Path] = [program, "grade", "sicily1151", export]
    command += ["--roster", roster, "--report", report, "--json", "--lang", "zh"]
    started = time.monotonic()
    ran = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    seconds = time.monotonic() - started
    marks = sorted(map(json.loads, ran.stdout.splitlines()), key=lambda mark: mark["score"])
    best = {mark["number"]: mark for mark in marks}
    for index, own in enumerate(homework):
        found = best.pop(str(FIRST_NUMBER + index))
        assert found["verdict"] == own.verdict, found
    assert not best, best
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--times", type=int, default=1, help="make the class this many times over")
    parser.add_argument("--layout", choices=["moodle", "chaoxing"], help="only this one")
    parser.add_argument("--keep", type=Path, help="leave the exports and the reports here")
    arguments = parser.parse_args()
    homework = made_up_class() * arguments.times
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        rows = [f"{FIRST_NUMBER + index},{name_of(index)}\n" for index in range(len(homework))]
        roster = folder / "名单.csv"
        roster.write_text("学号,姓名\n" + "".join(rows), encoding="gbk")
        for layout in [moodle, chaoxing]:
            if arguments.layout in (None, layout.__name__):
                export = folder / f"{layout.__name__}.zip"
                export.write_bytes(layout(homework))
                seconds = mark(arguments.program, export, roster, homework)
                print(f"{layout.__name__}: {len(homework)} students in {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
