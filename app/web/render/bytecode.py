"""Compiled templates, kept from one start to the next as Python keeps its modules."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache


class KeptBytecode(FileSystemBytecodeCache):
    """It only saves time, so a folder that cannot be written or a file that is damaged costs nothing else."""

    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder))
        compiler = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
        self._compiler = sha256(b"".join([jinja2.__version__.encode(), *compiler])).hexdigest()

    def get_source_checksum(self, source: str) -> str:
        """What a template compiles to depends on this package too."""
        return super().get_source_checksum(self._compiler + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)
