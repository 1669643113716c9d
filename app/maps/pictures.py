"""Pictures in a store. A log names a picture by its hash, and the store's blobs hold its bytes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256

from affray.core.history import standing
from affray.events.commit import Commit
from affray.events.store import Store, StoreFull
from affray.events.terrain import Picture
from affray.maps.battlemap import BattleMap, Layout
from affray.projections.visibility.audience import GM, Audience

MEDIA_TYPE = "image/webp"
_SMALL = ".small"


def hash_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def pictures_in(log: Sequence[Commit], audience: Audience = GM) -> set[str]:
    """The hash of every picture that a fight uses. One that was undone is for the GM alone."""
    commits = log if audience.is_gm else standing(log)
    named = (getattr(event, "picture", None) for commit in commits for event in commit.events)
    return {picture.hash for picture in named if isinstance(picture, Picture)}


def small_copy(webp: bytes) -> bytes:
    """In a size that suits a phone."""
    from affray.maps import images

    image, size = images.unpack(webp, images.SMALL)
    return webp if image.size == size else images.encode(image)


class Pictures:
    """Each is kept once, however many fights and kept maps use it."""

    def __init__(self, store: Store) -> None:
        self._blobs = store.blobs()

    def get(self, hash: str) -> bytes | None:
        """None if it is missing or damaged: a fight plays on without its picture."""
        data = self._blobs.get(hash)
        return data if data is not None and hash_of(data) == hash else None

    def get_small(self, hash: str) -> bytes | None:
        """The copy for a phone. It is made when first asked for, so no export need carry it."""
        if small := self._blobs.get(hash + _SMALL):
            return small
        if (large := self.get(hash)) is None:
            return None
        small = small_copy(large)
        with suppress(StoreFull):
            self._blobs.put(hash + _SMALL, small)
        return small

    def add_to(self, layout: Layout) -> BattleMap:
        return BattleMap(layout, self.get(layout.picture.hash) if layout.picture else None)

    def of_log(self, log: Sequence[Commit], audience: Audience = GM) -> dict[str, bytes]:
        """What goes with a fight when it is moved, by hash."""
        hashes = sorted(pictures_in(log, audience))
        return {hash: data for hash in hashes if (data := self.get(hash))}

    def put(self, data: bytes) -> None:
        if self.get(hash := hash_of(data)) is None:
            self._blobs.put(hash, data)

    def put_each(self, pictures: Mapping[str, bytes]) -> None:
        for data in pictures.values():
            self.put(data)
