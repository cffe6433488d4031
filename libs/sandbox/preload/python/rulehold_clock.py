"""Reports each timed wait to the runner, and follows when the runner moves the trial's clock ahead."""

import _thread
import os
import sys
import time

TICK = 0.02
# Servers wake this often only to see whether they should stop. Reporting that would hold back every skip.
HOUSEKEEPERS = ("socketserver", "uvicorn.server")

_real_time, _real_monotonic, _real_sleep = time.time, time.monotonic, time.sleep
_skipped_file = _note_prefix = None
_skipped = 0.0


def _catch_up():
    global _skipped
    try:
        file = os.open(_skipped_file, os.O_RDONLY)
    except OSError:
        return
    try:
        _skipped = int(os.read(file, 32)) / 1000
    finally:
        os.close(file)


def _now():
    return _real_monotonic() + _skipped


def _quietly(action, *args):
    try:
        action(*args)
    except OSError:
        pass  # A full disk is the app's to notice.


def _wait(poll, timeout, reported=None):
    """Calls `poll(seconds)` until it gives something true, or `timeout` has passed on the trial's clock."""
    _catch_up()
    end = _now() + timeout
    seconds = min(timeout if reported is None else reported, 1e9)
    note = f"{_note_prefix}{os.getpid()}_{_thread.get_ident()}-{int((_real_time() + _skipped + seconds) * 1000) + 1}"
    if seconds < 1e9:
        _quietly(os.mknod, note)
    try:
        while True:
            result = poll(max(0.001, min(TICK, end - _now())))
            _catch_up()
            if result or _now() >= end:
                return result
    finally:
        _quietly(os.unlink, note)


def _is_timed(timeout):
    return isinstance(timeout, (int, float)) and timeout > TICK


def _module_of(frame):
    return frame.f_globals.get("__name__") if frame else None


def _patch_time():
    def shifted(clock, unit):
        # Not a function: logging and others keep a clock in a class attribute, where one would become a method.
        class Clock:
            __name__ = __qualname__ = clock.__name__

            def __call__(self):
                return clock() + type(unit)(_skipped * unit)

        return Clock()

    class Sleep:
        __name__ = __qualname__ = "sleep"

        def __call__(self, seconds):
            return _wait(_real_sleep, seconds) if _is_timed(seconds) else _real_sleep(seconds)

    for name in ("time", "monotonic", "perf_counter"):
        setattr(time, name, shifted(getattr(time, name), 1.0))
        setattr(time, f"{name}_ns", shifted(getattr(time, f"{name}_ns"), 10**9))
    time.sleep = Sleep()


def _timed_read(read):
    def patched(sock, *args, **options):
        timeout = sock.gettimeout()
        if not _is_timed(timeout):
            try:
                return read(sock, *args, **options)
            finally:
                _catch_up()

        def poll(seconds):
            sock.settimeout(seconds)
            try:
                return (read(sock, *args, **options),)
            except TimeoutError:
                return None
            finally:
                _quietly(sock.settimeout, timeout)

        result = _wait(poll, timeout)
        if result is None:
            raise TimeoutError("The read operation timed out")
        return result[0]

    return patched


def _patch_socket(socket):
    socket.socket.recv = _timed_read(socket.socket.recv)
    socket.socket.recv_into = _timed_read(socket.socket.recv_into)


def _patch_ssl(ssl):
    ssl.SSLSocket.read = _timed_read(ssl.SSLSocket.read)


def _patch_threading(threading):
    wait = threading.Condition.wait

    def patched(condition, timeout=None):
        if not _is_timed(timeout) or not condition._is_owned():
            return wait(condition, timeout)
        # As the real one, but in ticks. Calling it again and again would miss a notify between two calls.
        waiter = _thread.allocate_lock()
        waiter.acquire()
        condition._waiters.append(waiter)
        state = condition._release_save()
        try:
            return _wait(lambda seconds: waiter.acquire(True, seconds), timeout)
        finally:
            condition._acquire_restore(state)
            if waiter in condition._waiters:
                condition._waiters.remove(waiter)

    threading.Condition.wait = patched


def _reported_wait(caller):
    """How long the caller of `select` waits for something that matters. None stands for its whole timeout."""
    if _module_of(caller) in HOUSEKEEPERS:
        return float("inf")
    if _module_of(caller) != "asyncio.base_events":
        return None
    loop = caller.f_locals["self"]
    chores = getattr(loop, "_rulehold_chores", ())
    ends = [timer.when() for timer in loop._scheduled if not timer.cancelled() and timer not in chores]
    return min(ends, default=float("inf")) - _now()


def _patch_selectors(selectors):
    def timed(select):
        def patched(selector, timeout=None):
            if _is_timed(timeout):
                return _wait(lambda seconds: select(selector, seconds), timeout, _reported_wait(sys._getframe(1)))
            try:
                return select(selector, timeout)
            finally:
                _catch_up()

        return patched

    for selector in (selectors.EpollSelector, selectors.PollSelector, selectors.SelectSelector):
        selector.select = timed(selector.select)


def _patch_event_loop(base_events):
    from weakref import WeakSet

    call_later = base_events.BaseEventLoop.call_later

    def patched(loop, *args, **options):
        timer = call_later(loop, *args, **options)
        # The caller is asyncio.sleep, and the frame behind it is who sleeps.
        if _module_of(sys._getframe(1).f_back) in HOUSEKEEPERS:
            loop.__dict__.setdefault("_rulehold_chores", WeakSet()).add(timer)
        return timer

    base_events.BaseEventLoop.call_later = patched


def _patch_uvloop(uvloop):
    """Its timers cannot be seen or shortened from Python, so asyncio's own loop stands in."""
    import asyncio

    uvloop.Loop = asyncio.SelectorEventLoop


class _PatchOnImport:
    """Importing these modules here would slow the start of every process that does not need them."""

    def __init__(self, patches):
        self._patches = patches

    def find_spec(self, name, path=None, target=None):
        patch = self._patches.pop(name, None)
        if patch is None:
            return None
        from importlib.util import find_spec

        spec = find_spec(name)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_patch(module):
            execute(module)
            patch(module)

        spec.loader.exec_module = execute_and_patch
        return spec


def follow(skipped_file, note_prefix):
    global _skipped_file, _note_prefix
    _skipped_file, _note_prefix = skipped_file, note_prefix
    _catch_up()
    _patch_time()
    patches = {
        "socket": _patch_socket,
        "ssl": _patch_ssl,
        "threading": _patch_threading,
        "selectors": _patch_selectors,
        "asyncio.base_events": _patch_event_loop,
        "uvloop": _patch_uvloop,
    }
    for name in patches.keys() & sys.modules.keys():
        patches.pop(name)(sys.modules[name])
    sys.meta_path.insert(0, _PatchOnImport(patches))
