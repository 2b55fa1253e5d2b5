"""A bounded, thread-safe memory of results, for functions that work on a batch of rows."""

import threading
from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Found = TypeVar("Found")

CAPACITY = 40_000


class Cached(Generic[Key, Found]):
    """Wraps a batch function so that equal keys are computed once. Nothing is written to disk."""

    def __init__(self, compute: Callable[[list[Key]], Sequence[Found]], capacity: int = CAPACITY) -> None:
        self._compute = compute
        self._capacity = capacity
        self._values: dict[Key, Found] = {}
        self._lock = threading.Lock()

    def __call__(self, keys: Sequence[Key]) -> list[Found]:
        with self._lock:
            found = list(map(self._values.get, keys))
        missing = list(dict.fromkeys([key for key, value in zip(keys, found, strict=True) if value is None]))
        if not missing:
            return found  # type: ignore[return-value]
        computed = self._compute(missing)
        fresh = dict(zip(missing, computed, strict=True))
        with self._lock:
            self._values.update(fresh)
            if len(self._values) > self._capacity:
                # Forget the older half at once, so that eviction costs little per row.
                self._values = dict(islice(self._values.items(), len(self._values) - self._capacity // 2, None))
        if len(missing) == len(keys):
            return list(computed)
        return [fresh[key] if value is None else value for key, value in zip(keys, found, strict=True)]

    def __len__(self) -> int:
        return len(self._values)
