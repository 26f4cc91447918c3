"""A program that prints the cells of the workbook on its standard input, as JSON Lines.

A workbook of a few kilobytes can ask for gigabytes, by a far corner, a repeated cell or a shared
string, and Rust ends a process that runs out of memory. So the library runs here, in a process of
its own with a limit, which imports nothing of themegraph's.

A sheet is an object, with its `name` and whether it is `hidden`. Each row that is not blank then
follows as its number and its cells.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY_BYTES = 2**30
MAX_PRINTED_BYTES = 256 * 2**20
DAMAGED, LOCKED, TOO_LARGE = 10, 11, 12
"""Exit statuses."""


def _shown(cell: object) -> str:
    """A cell as a spreadsheet would write it in a CSV file."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()


def _print_sheets(workbook: CalamineWorkbook) -> int:
    printed = 0
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        print(json.dumps({"name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible}))
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        for number, row in enumerate(sheet.iter_rows() if sheet.start else (), start=1):
            if row.count("") < len(row):
                printed += sys.stdout.write(json.dumps([number, list(map(_shown, row))]) + "\n")
                if printed > MAX_PRINTED_BYTES:
                    return TOO_LARGE
    return 0


def _main() -> int:
    with suppress(ImportError, ValueError):  # only Linux holds a process to this
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        return _print_sheets(CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())))
    except PasswordError:
        return LOCKED
    except MemoryError:
        return TOO_LARGE
    except CalamineError as error:
        return TOO_LARGE if "limit" in str(error) else DAMAGED


if __name__ == "__main__":
    sys.exit(_main())
