"""Brings Ctrl-C to compiled work. Python's own handlers wait until Python runs again."""

import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import ClassVar


class Relay:
    """Calls `stop`, on a thread of its own, at each signal that means KeyboardInterrupt."""

    _open: ClassVar[list["Relay"]] = []

    def __init__(self, stop: Callable[[], object]) -> None:
        if not _is_main_thread():
            return
        reader, self._writer = socket.socketpair()
        self._writer.setblocking(False)
        self._outer = signal.set_wakeup_fd(self._writer.fileno())
        self._open.append(self)
        threading.Thread(target=self._listen, args=(reader, stop), daemon=True).start()

    def _listen(self, reader: socket.socket, stop: Callable[[], object]) -> None:
        with reader:
            while numbers := reader.recv(64):
                if signal.default_int_handler in map(signal.getsignal, numbers):
                    stop()
                # An event loop, or an outer call, was listening before.
                with suppress(OSError):
                    os.write(self._outer, numbers)

    def close(self) -> None:
        """Puts back whatever listened before."""
        if self in self._open:
            signal.set_wakeup_fd(self._outer)
            self._open.remove(self)
            with self._writer:
                # Closing alone would not end the reading while a forked worker has a copy.
                self._writer.shutdown(socket.SHUT_WR)

    @classmethod
    def _leave_to_parent(cls) -> None:
        if cls._open:
            signal.set_wakeup_fd(-1)
            cls._open.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=Relay._leave_to_parent)


@contextmanager
def stopping_like_a_command() -> Iterator[None]:
    """For a while, each signal that asks a command to end raises KeyboardInterrupt."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    # A handler would undo `nohup`.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    with ExitStack() as stack:
        for number in numbers if _is_main_thread() else []:
            # One that Python did not install could not be put back.
            if (handler := signal.getsignal(number)) is not None:
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, handler)
        yield


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
