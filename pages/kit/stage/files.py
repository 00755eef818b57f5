"""Files from the browser. They arrive in a request and never touch the disk."""

import base64

from pages.kit.lesson import Args


def contents(args: Args) -> list[tuple[str, bytes]]:
    """Each file's name and bytes. Its `content` is bytes from a parcel, or base64 in the request itself."""
    files = [(file["name"], file["content"]) for file in args["files"]]
    return [(name, content if isinstance(content, bytes) else base64.b64decode(content)) for name, content in files]
