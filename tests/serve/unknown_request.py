"""Stands before a server, and turns the kind of request that its argument gives into one that no server knows."""
import struct
import sys

UNKNOWN = 127
while head := sys.stdin.buffer.read(5):
    kind, size = struct.unpack("<BI", head)
    if kind == int(sys.argv[1]):
        kind = UNKNOWN
    sys.stdout.buffer.write(struct.pack("<BI", kind, size) + sys.stdin.buffer.read(size))
    sys.stdout.buffer.flush()
