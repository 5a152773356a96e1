"""A server written from docs/reference/protocol.md alone. With a tick as its argument, it talks nonsense there."""
import struct
import sys

CREATE, STEP, TICK, HASH, DONE, ERROR = 2, 3, 4, 5, 128, 129
requests, replies = sys.stdin.buffer, sys.stdout.buffer


def text(value):
    return struct.pack("<I", len(value)) + value.encode()


def send(kind, payload):
    replies.write(struct.pack("<BI", kind, len(payload)) + payload)
    replies.flush()


replies.write(b"\0LOCKSTEP-SERVE\0" + struct.pack("<I", 1))
controls = struct.pack("<I", 1) + text("push") + struct.pack("<Bii", 1, 0, 9)
send(DONE, text("counter") + text("") + text("Python") + struct.pack("<III", 15, 1, 1) + controls + bytes(20))

tick = total = 0
while head := requests.read(5):
    kind, size = struct.unpack("<BI", head)
    payload = requests.read(size)
    if kind == CREATE:
        tick = total = 0
        send(DONE, struct.pack("<I", tick) + bytes(7))
    elif kind == STEP and sys.argv[1:] == [str(tick)]:
        send(DONE, b"?")
    elif kind == STEP:
        hashed, present, count, push = struct.unpack_from("<?QIi", payload)
        tick, total = tick + 1, total + push
        send(DONE, struct.pack("<I?", tick, hashed) + (struct.pack("<II", total, tick) if hashed else b""))
    elif kind == TICK:
        send(DONE, struct.pack("<I", tick))
    elif kind == HASH:
        send(DONE, struct.pack("<II", total, tick))
    else:
        send(ERROR, text("not supported"))
