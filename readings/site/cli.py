"""The `threepass` command: Django's command line, on a data folder that is made ready first."""

import gc
import io
import os
import signal
import sys
import tempfile
from importlib import metadata

from readings.site.data import DataFolderError, check_writable, data_dir, require_used_folder

# These must work whatever state the database is in, or prepare it themselves.
NEED_NO_DATABASE = {"check", "diffsettings", "makemigrations", "showmigrations", "sqlmigrate", "dbshell"}
PREPARE_FOR_THEMSELVES = {"restore", "doctor", "snapshots"}
# Without data these have nothing to work on, so a setting must be wrong. They create no folder and no database.
NEED_DATA = {"add", "backup", "doctor", "export", "papers", "rebuild", "resetlink", "snapshots", "token"}
NEED_DATA |= {"changepassword", "dumpdata"}


def main() -> None:
    arguments = sys.argv[1:] or ["serve"]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What the output's encoding lacks is written as an escape, as Python does on standard error.
        sys.stdout.reconfigure(errors="backslashreplace")
    if arguments[0] in ("backup", "restore"):
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that they clear up when they are told to stop.
    try:
        match arguments:
            case ["--version" | "version"]:
                print("threepass", version())
            case ["inspect", *rest]:
                from readings.site.inspection import inspect

                inspect(rest)
            case _ if arguments[0] == "help" or {"-h", "--help", "--verify-only"}.intersection(arguments):
                with tempfile.TemporaryDirectory() as unused:  # The settings create a data folder as they load.
                    os.environ["THREEPASS_DATA"] = unused
                    run_django_command(arguments, uses_folder=False)
            case _:
                run_django_command(arguments)
        sys.stdout.flush()
    except DataFolderError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Whoever read the output has had enough, as with `| head`. Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def version() -> str:
    try:
        return metadata.version("threepass")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def run_django_command(arguments: list[str], *, uses_folder: bool = True) -> None:
    # Imported here, so that `inspect` starts without Django.
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, get_commands

    gc.set_threshold(20_000, 10, 10)  # Imports, and pages, make many objects and little garbage.
    os.environ["DJANGO_SETTINGS_MODULE"] = "readings.site.settings"
    command = arguments[0]
    if uses_folder and command in NEED_DATA:
        require_used_folder()
    try:
        django.setup()
        if arguments in (["help"], ["--help"], ["-h"]):
            print(overview())
            return
        from readings.site import upgrade
        from readings.site.utility import Utility

        if uses_folder and command in get_commands() and command not in NEED_NO_DATABASE | PREPARE_FOR_THEMSELVES:
            check_writable(data_dir())
            upgrade.prepare_database(migrate=command != "migrate", create=command not in NEED_DATA)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    Utility(["threepass", *arguments]).execute()


def overview() -> str:
    from django.core.management import get_commands, load_command_class

    from readings.site.inspection import HELP

    ours = {name: app for name, app in get_commands().items() if app.startswith(("readings.", "notes."))}
    helps = {"inspect": HELP} | {name: load_command_class(app, name).help for name, app in ours.items()}
    lines = [f"  {name:<15} {text.partition('. ')[0].rstrip('.')}" for name, text in sorted(helps.items())]
    return "\n".join(
        [
            "usage: threepass COMMAND [ARGUMENTS]\n",
            *lines,
            "\n`threepass COMMAND --help` says more. Django's own commands, such as createsuperuser, work too:",
            "`threepass help --commands` lists them all.",
        ]
    )


if __name__ == "__main__":
    main()
