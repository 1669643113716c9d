"""The GM's own content, the library that it joins, and the bestiary. Players get none of it."""

import asyncio

from litestar import delete, get, post
from litestar.params import FromQuery
from msgspec import Struct

from affray.content.bestiary import NOTICE, FoundCreature, search_creatures
from affray.content.files import MAX_UPLOAD_BYTES, ContentFiles, FileSummary, Upload
from affray.content.listing import ContentListing, Contents, EntryText
from affray.roster.storage import Roster
from affray.web.auth.access import Injected, gm_only
from affray.web.bodies import read_body
from affray.web.errors import AnyRequest
from affray.web.services import Services


class FileText(Struct):
    """A content file, as it was added."""

    name: str
    text: str


class Creatures(Struct):
    """What a search of the roster and the bestiary found, the best matches first."""

    creatures: list[FoundCreature]
    notice: str
    """To show beside any that are built in."""


@get("/api/content", guards=[gm_only], sync_to_thread=True)
def list_content(services: Injected[Services]) -> ContentListing:
    """Every entry of the library in short, and the GM's files."""
    return _contents(services).listing()


@get("/api/content/entry", guards=[gm_only], sync_to_thread=True)
def read_content_entry(services: Injected[Services], name: FromQuery[str]) -> EntryText:
    """One entry, such as `spell.fire_ball`, as TOML."""
    return _contents(services).entry(name)


@post("/api/content/check", guards=[gm_only], status_code=200, body=bytes)
async def check_content_file(
    request: AnyRequest, services: Injected[Services], name: FromQuery[str] = "input.toml"
) -> FileSummary:
    """Look for mistakes in a TOML file. Stores nothing. A refusal has a line for each mistake."""
    upload = Upload(name, await read_body(request, MAX_UPLOAD_BYTES))
    return (await asyncio.to_thread(ContentFiles(services.store).check, [upload]))[0]


@post("/api/content/files", guards=[gm_only], status_code=200, body=bytes)
async def add_content_file(
    request: AnyRequest,
    services: Injected[Services],
    name: FromQuery[str],
    replace: FromQuery[bool] = False,
) -> FileSummary:
    """Check a TOML file, and keep it under this name."""
    upload = Upload(name, await read_body(request, MAX_UPLOAD_BYTES))
    return (await asyncio.to_thread(ContentFiles(services.store).add, [upload], replace=replace))[0]


@get("/api/content/files", guards=[gm_only], sync_to_thread=True)
def read_content_file(services: Injected[Services], name: FromQuery[str]) -> FileText:
    """One of the GM's files."""
    file = ContentFiles(services.store).get(name)
    return FileText(file.name, file.text)


@delete("/api/content/files", guards=[gm_only], sync_to_thread=True)
def remove_content_file(services: Injected[Services], name: FromQuery[str]) -> None:
    """Remove one of the GM's files. Fights that used it do not change."""
    ContentFiles(services.store).remove(name)


@get("/api/creatures", guards=[gm_only], sync_to_thread=True)
def find_creatures(services: Injected[Services], search: FromQuery[str] = "") -> Creatures:
    """Search the roster and the bestiary together. With no words, it lists both."""
    return Creatures(search_creatures(_contents(services), Roster(), search), NOTICE)


def _contents(services: Services) -> Contents:
    return Contents(ContentFiles(services.store).all())


ROUTES = (
    *(list_content, read_content_entry, check_content_file, add_content_file),
    *(read_content_file, remove_content_file, find_creatures),
)
