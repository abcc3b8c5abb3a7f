import io
import zipfile

import openpyxl
import pytest


@pytest.fixture(scope="session")
def xlsx():
    """Makes a workbook from {sheet: rows}; `touch` may change it before it is saved."""

    def make(sheets, touch=lambda book: None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        touch(book)
        content = io.BytesIO()
        book.save(content)
        return content.getvalue()

    return make


@pytest.fixture(scope="session")
def zipped():
    """Makes a zip from {name: content}, on top of the members of another if one is given."""

    def make(members, base=None):
        if base:
            with zipfile.ZipFile(io.BytesIO(base)) as old:
                members = {name: old.read(name) for name in old.namelist()} | members
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, member in members.items():
                archive.writestr(name, member)
        return content.getvalue()

    return make
