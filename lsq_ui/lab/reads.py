"""What a run of the script has read of the view. A change to anything else needs no new run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field


@dataclass
class Reads:
    names: set[str] = field(default_factory=set)
    """Of settings."""
    everything: bool = False
    """The samples, or all the settings at once. Then almost any change would show."""

    def notice(self, before: Mapping[str, str], after: Mapping[str, str]) -> bool:
        return self.everything or any(before.get(name) != after.get(name) for name in self.names)


class WatchedSettings(Mapping[str, str]):
    def __init__(self, settings: Mapping[str, str], reads: Reads) -> None:
        self._settings, self._reads = settings, reads

    def __getitem__(self, name: str) -> str:
        self._reads.names.add(name)
        return self._settings[name]

    def __iter__(self) -> Iterator[str]:
        self._reads.everything = True
        return iter(self._settings)

    def __len__(self) -> int:
        self._reads.everything = True
        return len(self._settings)
