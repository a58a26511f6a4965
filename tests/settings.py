import atexit
import os
import shutil
import tempfile

from tests.support.services import NO_SERVICES

# Set before the product's settings are read, so that no test touches real data or a real service.
os.environ["THREEPASS_DATA"] = tempfile.mkdtemp(prefix="threepass-tests-")
os.environ["THREEPASS_OFFLINE"] = "1"
os.environ.update(NO_SERVICES)
atexit.register(shutil.rmtree, os.environ["THREEPASS_DATA"], ignore_errors=True)
if "PYTEST_XDIST_WORKER" not in os.environ:  # The workers inherit it. See tests/support/children.py.
    os.environ["TESTS_READINGS"] = tempfile.mkdtemp(prefix="threepass-readings-")
    atexit.register(shutil.rmtree, os.environ["TESTS_READINGS"], ignore_errors=True)
# Playwright keeps an event loop running in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from readings.site.settings import *  # noqa: E402, F403
from readings.site.settings import DATA_DIR, DATABASES  # noqa: E402

TIME_ZONE = "UTC"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Else each test client would list all static files again.
WHITENOISE_AUTOREFRESH = True
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use, so that the live server's threads have connections of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
