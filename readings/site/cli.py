"""The `threepass` command: Django's command line, on a data folder that is made ready first."""

import gc
import os
import sys
from importlib import metadata

from readings.site.data import DataFolderError, check_writable, data_dir

# These must work whatever state the database is in, or prepare it themselves.
NEED_NO_DATABASE = {"help", "check", "diffsettings", "makemigrations", "showmigrations", "sqlmigrate", "dbshell"}
PREPARE_FOR_THEMSELVES = {"restore", "doctor"}


def main() -> None:
    arguments = sys.argv[1:] or ["serve"]
    try:
        match arguments:
            case ["--version" | "version"]:
                print("threepass", version())
            case ["inspect", *rest]:
                from readings.site.inspection import inspect

                inspect(rest)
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


def run_django_command(arguments: list[str]) -> None:
    # Imported here, so that `inspect` starts without Django.
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, get_commands

    gc.set_threshold(20_000, 10, 10)  # Imports, and pages, make many objects and little garbage.
    os.environ["DJANGO_SETTINGS_MODULE"] = "readings.site.settings"
    command = arguments[0]
    try:
        django.setup()
        if arguments in (["help"], ["--help"], ["-h"]):
            print(overview())
            return
        from readings.site import upgrade
        from readings.site.utility import Utility

        asks_for_help = not {"-h", "--help"}.isdisjoint(arguments)
        if command in get_commands() and command not in NEED_NO_DATABASE | PREPARE_FOR_THEMSELVES and not asks_for_help:
            check_writable(data_dir())
            upgrade.prepare_database(migrate=command != "migrate")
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
