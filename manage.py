#!/usr/bin/env python3
"""Django's usual name for the `threepass` command."""

from readings.site.cli import main

if __name__ == "__main__":
    main()
