"""What users take away. Each command returns a `download`, or HTML for a `drawer`."""

from . import code, sharing, spreadsheet

COMMANDS = {
    "share": sharing.share,
    "csv": spreadsheet.save_csv,
    "code": code.show_code,
    "script": code.save_script,
    "notebook": code.save_notebook,
}
