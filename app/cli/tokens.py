"""`affray token`: the tokens that open the HTTP API."""

from typing import Annotated

import typer

from affray.cli.errors import WrongUsage
from affray.cli.options import FightName, JsonOption, StoreOption, connect
from affray.cli.output import say, say_json, warn
from affray.cli.tables import say_table

token = typer.Typer(help="Hand out, list and revoke the tokens that `affray serve` takes.")


@token.command("new")
def new_token(
    name: FightName,
    seat: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO", help="A combatant that its holder plays. May be repeated."),
    ] = None,
    label: Annotated[str, typer.Option(help="A reminder of who was given it.")] = "",
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Make a token for a seat, or with no --seat for the table. It is shown only once."""
    import msgspec

    from affray.web.auth.tokens import Invitation, Tokens

    try:
        fields = {"encounter": name, "seats": seat or (), "label": label}
        invitation = msgspec.json.decode(msgspec.json.encode(fields), type=Invitation)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise WrongUsage(f"That cannot go in a token: {error}.") from None
    with connect(store) as opened:
        issued = Tokens(opened).issue(invitation)
    if json:
        say_json(issued)
    else:
        say(issued.token)
        warn(f"Its id is {issued.id}. For a link, put it after the server's address and #token=")


@token.command("list")
def list_tokens(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="One fight's.")] = None,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """List the tokens that have been handed out."""
    from affray.web.auth.tokens import Tokens

    with connect(store) as opened:
        grants = Tokens(opened).grants(name)
    if json:
        say_json(grants)
    elif grants:
        rows = [(g.id, g.encounter, ", ".join(g.seats) or "(the table)", g.label) for g in grants]
        say_table(("Id", "Fight", "Seats", "Label"), rows)
    else:
        warn("No tokens have been handed out. Make one with `affray token new`.")


@token.command("revoke")
def revoke_token(
    id: Annotated[str, typer.Argument(metavar="ID", help="As `affray token list` shows it.")],
    store: StoreOption = None,
) -> None:
    """Revoke a token. A running server refuses it at once, and ends its streams."""
    from affray.web.auth.tokens import Tokens

    with connect(store) as opened:
        Tokens(opened).revoke(id)
    say(f"Revoked {id}.")


@token.command("gm")
def gm_token(
    renew: Annotated[bool, typer.Option("--renew", help="Replace it with a new one.")] = False,
) -> None:
    """Show the GM's token, which is kept in the data folder."""
    from affray.web.auth.tokens import configured_gm_token, kept_gm_token

    if configured_gm_token():
        raise WrongUsage("AFFRAY_TOKEN is set, and is the GM's token. Read or change it there.")
    say(kept_gm_token(renew=renew))
    if renew:
        warn("Restart `affray serve`: until then, it takes the old token.")
