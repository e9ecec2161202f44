"""The `totem` command. Each command imports what it needs when it runs, so that help is instant."""

import gc
import io
import os
import sys

import typer

from totem.cli import (
    compare,
    doctor,
    duel,
    export,
    fit,
    inspect,
    listing,
    play,
    render,
    simulate,
    sweep,
    verify,
    view,
)
from totem.errors import TotemError, printable

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(view.opening)
app.command()(view.view)
app.command("list")(listing.list_presets)
app.command("materials")(listing.list_materials)
app.command()(inspect.inspect)
app.command()(simulate.simulate)
app.command()(render.render)
app.command()(compare.compare)
app.command()(sweep.sweep)
app.command()(fit.fit)
app.command()(export.export)
app.command()(play.play)
app.command()(duel.duel)
app.command()(verify.verify)
app.command()(doctor.doctor)


def main(arguments: list[str] | None = None) -> None:
    # Our matrices are small, and BLAS's idle threads would spin on the renderer's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(10_000)  # at the usual 700, collections are a tenth of the imports' time
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows has no θ
    try:
        app(arguments, prog_name="totem")
    except TotemError as error:
        _fail(str(error))
    except OSError as error:  # as of a name that is too long, or of a full disk behind stdout
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _fail(message: str) -> None:
    print(f"totem: {printable(message)}", file=sys.stderr)
    sys.exit(2)
