"""The `fivefoot` command."""

import gc
import json
import os
import socket
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Annotated, Any

import typer
from platformdirs import user_cache_path
from pydantic import ValidationError

from app.errors import CannotStart, Problem, first_fault
from app.i18n import _
from app.settings import Settings

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


Data = Annotated[Path | None, typer.Option(help="Where tables are kept; your data folder by default.")]


@cli.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(help="The port to listen on; 8000 by default.")] = None,
    data: Data = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let other machines connect.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the host's link.")] = False,
    public_url: Annotated[str | None, typer.Option(help="The address of a proxy or tunnel, for invitations.")] = None,
    proxy: Annotated[str | None, typer.Option(help="The IP address or network of a proxy on another machine.")] = None,
) -> None:
    """Serve the tabletop. Each option can also be set by a variable, such as FIVEFOOT_PORT."""
    context.obj = data
    if context.invoked_subcommand is None:
        with _refusals_printed():
            _serve(_settings(port=port, data=data, lan=lan, no_browser=no_browser, public_url=public_url, proxy=proxy))


def _settings(**options: Any) -> Settings:
    return Settings(**{name: value for name, value in options.items() if value})


@contextmanager
def _refusals_printed() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        typer.echo(problem.message, err=True)
        raise typer.Exit(1) from problem
    except (CannotStart, ValidationError, OSError) as error:
        typer.echo(first_fault(error.errors()) if isinstance(error, ValidationError) else error, err=True)
        raise typer.Exit(1) from error


def _serve(settings: Settings) -> None:
    gc.disable()  # nearly all that starting makes is kept
    # Imported here, so that each command, and each worker process, loads only what it needs.
    import uvicorn

    from app.api.links import key_link
    from app.live.hall import Hall
    from app.live.warming import warm_up_soon
    from app.server import create_app
    from app.web.render.bytecode import KeptBytecode
    from app.web.render.templates import compile_templates, templates

    hall = Hall(settings)
    try:
        listener = socket.create_server(("0.0.0.0" if settings.lan else "127.0.0.1", settings.port), backlog=1024)
    except OSError as error:
        words = _("Port {port} cannot be used: {cause}. Choose another with --port.")
        raise CannotStart(words.format(port=settings.port, cause=os.strerror(error.errno or 0))) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        create_app(hall),
        access_log=False,
        proxy_headers=False,  # the application reads them
        log_level="warning",
        ws_max_size=2**16,
        ws_per_message_deflate=False,  # it would compress each update again for every screen
        timeout_graceful_shutdown=3,
        timeout_keep_alive=60,
    )
    link = key_link(f"http://127.0.0.1:{settings.port}", hall.host_key)
    typer.echo(_("Fivefoot keeps its tables in {path}.").format(path=settings.data))
    typer.echo(_("The host's link, for you alone: {link}").format(link=link))
    if not settings.no_browser:
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    templates.bytecode_cache = KeptBytecode(user_cache_path("fivefoot", appauthor=False))
    compile_templates()
    sys.setswitchinterval(0.0001)  # or a thread that loads an encounter would cost a move 5 ms at each system call
    gc.freeze()  # or each full collection would walk every module, in the middle of a move
    gc.set_threshold(50_000, 1, 200)  # a collection stops every thread, so the young ones are short and full ones rare
    gc.enable()
    warm_up_soon()
    uvicorn.Server(config).run([listener])


@cli.command()
def inspect(files: list[Path]) -> None:
    """Print one JSON line for each file, and each file in a zip: what an import would make of it."""
    from app.live.inspection import inspected

    failed = False
    for report in (report for file in files for report in inspected(file)):
        failed |= "error" in report
        typer.echo(json.dumps(report))
    raise typer.Exit(failed)


@cli.command("import")
def import_compendium(context: typer.Context, file: Path, data: Data = None) -> None:
    """Import the json-assets.zip of Foundry's pf2e system, for every table. It is safe while the server runs."""
    from app.library.foundry.release import need_release
    from app.storage.folder import DataFolder
    from app.storage.stocking import stock

    with _refusals_printed(), typer.progressbar(length=100, file=sys.stderr, label=file.name) as bar:
        need_release(file)
        folder = DataFolder(_settings(data=data or context.obj).data)
        folder.make()
        stocked = stock(folder.path, file, lambda percent: bar.update(percent - bar.pos))
        bar.update(100)
    for line in (stocked.contents, *stocked.warnings):
        typer.echo(line)


@cli.command()
def backup(context: typer.Context, file: Path, data: Data = None) -> None:
    """Copy every table, picture and key, and the compendium, into one new file. It is safe while the server runs."""
    from app.storage import backups
    from app.storage.folder import DataFolder

    with _refusals_printed():
        backups.back_up(DataFolder(_settings(data=data or context.obj).data), file)
    typer.echo(_("Saved to {path}. It holds the host's key, so keep it private.").format(path=file))


@cli.command()
def restore(context: typer.Context, file: Path, data: Data = None) -> None:
    """Put a backup in place of the present tables, which are kept aside. Stop the server first."""
    from app.storage import backups
    from app.storage.folder import DataFolder

    with _refusals_printed():
        aside = backups.restore(DataFolder(_settings(data=data or context.obj).data), file)
    typer.echo(_("Restored. What was there before is in {path}.").format(path=aside) if aside else _("Restored."))
