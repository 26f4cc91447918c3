"""Why a file cannot be read, with advice that fits what the file is."""

import re
from pathlib import Path, PurePath

from themegraph.errors import InputError, LimitError
from themegraph.model.document import MAX_FILE_BYTES

_ADVICE = {
    "Save it as DOCX, ODT or PDF.": ".doc .dot .docx .odt .fodt .pages .wpd .wps .rtf",
    "Save it as PPTX, ODP or PDF.": ".ppt .pps .pptx .odp .fodp .key",
    "Save it as XLSX, ODS or CSV.": ".xls .xlsx .ods .fods .numbers .csv .tsv .tab",
    "Export it as CSV or JSON Lines.": ".parquet .feather .sav .dta .rds .dbf .sqlite .db .json",
    "Save the mail as .eml or .mbox files.": ".msg .pst .ost .olm .emlx .eml .mbox",
    "Convert it to EPUB.": ".mobi .azw .azw3 .fb2 .epub",
    "Unpack it, and give what is in it.": ".zip .7z .rar .tar .tgz .gz .bz2 .xz .zst",
    "If it shows text, run it through OCR first.": ".png .jpg .jpeg .tif .tiff .heic .webp .djvu",
    "Give a transcript of it instead.": ".mp3 .m4a .wav .ogg .flac .mp4 .mov .mkv .webm",
}
_ADVICE_BY_SUFFIX = {s: advice for advice, suffixes in _ADVICE.items() for s in suffixes.split()}
_ANY_ADVICE = "Save a text as PDF, DOCX, HTML or plain text (.txt), and a table as CSV or XLSX."
_SUFFIX = re.compile(r"\.(?:[a-z][a-z0-9]{0,7}|7z)")


def suffix_of(name: str) -> str:
    """Return a name's suffix in lower case. The ".2024" of "Minutes 1.3.2024" is none."""
    suffix = PurePath(name).suffix.lower()
    return suffix if _SUFFIX.fullmatch(suffix) else ""


def check_size(size: int, name: str, mend: str = "Split it.") -> None:
    """Refuse a file of more bytes than the limit."""
    if size > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 2**20} MB"
        raise LimitError("file_too_large", f"{name} is past the limit of {limit} a file. {mend}")


def unknown_format(name: str) -> InputError:
    """Make the error for a file in a format that is not read."""
    advice = _ADVICE_BY_SUFFIX.get(suffix_of(name), _ANY_ADVICE)
    return InputError(
        "unknown_format", f"{name} is not in a format that themegraph reads. {advice}"
    )


def damaged_file(name: str, format_name: str) -> InputError:
    """Make the error for a file that is cut short, or is not what its suffix says."""
    return InputError(
        "damaged_file",
        f"{name} is damaged, or is not in the {format_name} format. Download or save it again.",
    )


def encrypted_file(name: str) -> InputError:
    """Make the error for a file that is locked."""
    return InputError(
        "encrypted_file", f"{name} needs a password to open. Save a copy without the password."
    )


def many_documents(name: str) -> InputError:
    """Make the error for a table, an archive or a mailbox where one document is expected."""
    return InputError(
        "table_of_documents",
        f"{name} holds many documents, and one is expected here. Give it as a batch, "
        "under a name that ends as its format does.",
    )


def unreadable_file(path: Path, error: OSError) -> InputError:
    """Make the error for a path that the system cannot read."""
    if isinstance(error, FileNotFoundError):
        return InputError("file_not_found", f"There is no file or folder {path}.")
    return InputError("unreadable_file", f"{path} cannot be read: {error.strerror}.")
