"""A loopback relay that delays and slows both directions, to stand for a distant server."""

import math
import queue
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def _relay(source: socket.socket, sink: socket.socket, delay: float, bits_per_second: float) -> None:
    held: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()

    def deliver() -> None:
        with suppress(OSError), sink:
            while (entry := held.get())[1]:
                time.sleep(max(0, entry[0] - time.monotonic()))
                sink.sendall(entry[1])

    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    threading.Thread(target=deliver, daemon=True).start()
    with suppress(OSError):
        while chunk := source.recv(1 << 16):
            time.sleep(8 * len(chunk) / bits_per_second)
            held.put((time.monotonic() + delay, chunk))
    held.put((0, b""))


@contextmanager
def distant(port: int, round_trip: float, bits_per_second: float = math.inf) -> Iterator[str]:
    """The address of the server on `port`, with `round_trip` seconds added."""
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def accept() -> None:
            with suppress(OSError):
                while True:
                    ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                    for pair in ends, ends[::-1]:
                        threading.Thread(
                            target=_relay, args=(*pair, round_trip / 2, bits_per_second), daemon=True
                        ).start()

        threading.Thread(target=accept, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
