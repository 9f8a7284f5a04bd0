import re
import zlib
from base64 import b64decode


def contents(path):
    """All that a report holds besides the page's code, unpacked."""
    blocks = dict(
        re.findall(r'<script type="text/plain" id="(\w+)">(.*?)</script>', path.read_text())
    )
    index = blocks.pop("index").encode()
    return index + b"".join(zlib.decompress(b64decode(block)) for block in blocks.values())
