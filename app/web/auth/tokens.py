"""Who may come in: the GM's token, and those that the GM hands out."""

import hashlib
import hmac
import os
import secrets
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from affray.core.history import state_at
from affray.events.commands.validation_errors import shown
from affray.events.refusal import Refusal, suggest
from affray.events.store import Store, data_folder
from affray.events.values import MAX_COMBATANTS, MAX_NAME, Name, Value
from affray.fights.reading import no_such_fight, read_state
from affray.projections.visibility.audience import TABLE, Audience
from affray.workers.clock import timestamp

TABLE_NAME = "tokens"
_ID_LENGTH = 12
_RANDOM_BYTES = 24


class Invitation(Value, frozen=True):
    """What a new token is to open."""

    encounter: Name
    seats: Annotated[tuple[Name, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    """The combatants that its holder plays. With none it is the table's, which only watches."""
    label: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    """A reminder of who was given it."""


class Grant(Struct, frozen=True, kw_only=True):
    """What a token opens. It holds nothing that the token could be worked out from."""

    id: str
    encounter: str
    seats: tuple[str, ...]
    label: str
    time: str
    identities: tuple[str, ...] | None = None
    """Tells its combatants from any who later take their names."""

    @property
    def audience(self) -> Audience:
        return Audience.seat(*self.seats, identities=self.identities) if self.seats else TABLE


class Issued(Grant, frozen=True, kw_only=True):
    """A new token. This is the only time that it is shown."""

    token: str


class Tokens:
    """The table's and the seats' tokens, kept beside the logs under their hashes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._records = store.records(TABLE_NAME)
        self._identities_when_granted = lru_cache(maxsize=1024)(self._read_identities)

    def issue(self, invitation: Invitation) -> Issued:
        opened = self._store.read(invitation.encounter, until=1)
        seats = self._seats(invitation)
        token = _new_token()
        digest = _digest(token.encode())
        grant = Grant(
            id=digest[:_ID_LENGTH],
            encounter=invitation.encounter,
            seats=tuple(seats),
            label=invitation.label,
            time=timestamp(),
            identities=tuple(seats.values()),
        )
        self._records.put(digest, msgspec.json.encode(grant).decode())
        if self._store.read(invitation.encounter, until=1) != opened:  # It was deleted meanwhile.
            self._records.delete(digest)
            raise no_such_fight(self._store, invitation.encounter)
        return Issued(**asdict(grant), token=token)

    def find(self, token: bytes) -> Grant | None:
        stored = self._records.get(_digest(token))
        if stored is None:
            return None
        grant = msgspec.json.decode(stored, type=Grant)
        if grant.seats and grant.identities is None:
            return replace(grant, identities=self._identities_when_granted(grant))
        return grant

    def grants(self, encounter: str | None = None) -> list[Grant]:
        """Oldest first."""
        found = [msgspec.json.decode(text, type=Grant) for text in self._records.all().values()]
        return sorted((g for g in found if encounter in (None, g.encounter)), key=lambda g: g.time)

    def revoked_among(self, ids: Collection[str]) -> set[str]:
        return set(ids) - {digest[:_ID_LENGTH] for digest in self._records.all()}

    def revoke(self, id: str) -> None:
        for digest in self._records.all():
            if digest[:_ID_LENGTH] == id and self._records.delete(digest):
                return
        # The id is not repeated: it may be a token, given by mistake.
        raise Refusal("unknown_token", "No token has that id.", "List the tokens to see their ids.")

    def _seats(self, invitation: Invitation) -> dict[str, str]:
        """The identity of each combatant whom it names."""
        present = read_state(self._store, invitation.encounter).combatants
        for who in invitation.seats:
            if who not in present:
                way_out = suggest(who, present) or "Add the combatant first."
                raise Refusal("unknown_combatant", f"{shown(who)} is not in this fight.", way_out)
        return {who: present[who].identity for who in invitation.seats}

    def _read_identities(self, grant: Grant) -> tuple[str, ...]:
        """A token from format 1 holds only names, so the log says who bore them at the time."""
        commits = self._store.read(grant.encounter)
        then = state_at(commits, sum(commit.time <= grant.time for commit in commits))
        return tuple(one.identity for who in grant.seats if (one := then.find(who)))


def fight_of(record: str) -> str:
    """The fight that a stored token opens."""
    return msgspec.json.decode(record, type=Grant).encounter


def is_same_token(given: bytes, known: str) -> bool:
    return hmac.compare_digest(_digest(given), _digest(os.fsencode(known)))


def configured_gm_token() -> str | None:
    return os.environ.get("AFFRAY_TOKEN", "").strip() or None


def kept_gm_token(*, renew: bool = False) -> str:
    """The GM's token in the data folder, made on first use and readable by this user alone."""
    file = data_folder() / "gm-token"
    if not renew and (token := _read(file)):
        return token
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if renew:
        file.unlink(missing_ok=True)
    # Processes that start together each add a line, and the first line holds for them all.
    # Unlike a hard link or a lock, that works on every file system.
    with open(file, "a", encoding="ascii", opener=partial(os.open, mode=0o600)) as lines:
        with suppress(OSError):  # exFAT has no permissions.
            file.chmod(0o600)
        lines.write(f"{_new_token()}\n")
        lines.flush()
        os.fsync(lines.fileno())
    return _read(file)


def _read(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes()).strip().partition("\n")[0].strip()
    except FileNotFoundError:
        return ""


def _new_token() -> str:
    return secrets.token_hex(_RANDOM_BYTES)


def _digest(token: bytes) -> str:
    """A token is random and long, so it needs no salt and no slow hash."""
    return hashlib.sha256(token).hexdigest()
