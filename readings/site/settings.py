"""Django's settings, from the THREEPASS_* environment variables that docs/settings.md lists."""

from pathlib import Path
from typing import Any

import environ
from csp.constants import NONCE, NONE, SELF, UNSAFE_INLINE

from readings.site import deployment
from readings.site.data import data_dir, secret_key

env = environ.Env()

BASE_DIR = Path(__file__).resolve().parents[2]
DATA_DIR = data_dir()

SECRET_KEY = secret_key()
DEBUG = env.bool("THREEPASS_DEBUG", False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]

PUBLIC_URL = deployment.public_url()
SENDS_EMAIL = bool(deployment.mail())
OIDC_NAME = (deployment.oidc_provider() or {}).get("name", "")
OIDC_DOMAINS = deployment.oidc_domains()

OFFLINE = env.bool("THREEPASS_OFFLINE", False)
ARXIV_URL = env.str("THREEPASS_ARXIV_URL", "https://export.arxiv.org")
CROSSREF_URL = env.str("THREEPASS_CROSSREF_URL", "https://api.crossref.org")
DATACITE_URL = env.str("THREEPASS_DATACITE_URL", "https://api.datacite.org")

# In import order: a room imports only rooms above it. Each may have a urls.py and a hooks.py.
ROOMS = [
    "readings.site",
    "readings.teams",
    "readings.index",
    "readings.papers",
    "readings.citations",
    "notes.texts",
    "notes.passes",
    "notes.notebook",
    "notes.evidence",
    "notes.highlights",
    "notes.viewer",
    "notes.results",
    "notes.cells",
    "notes.plans",
    "notes.summaries",
    "notes.following",
    "notes.graph",
    "notes.search",
    "notes.comparison",
    "notes.inbox",
    "notes.reviews",
    "notes.groups",
    "notes.workflows",
    "notes.exports",
    "notes.imports",
    "notes.api",
    "notes.hosting",
    "notes.desk",
]
ROOMS = [room for room in ROOMS if (BASE_DIR / room.replace(".", "/") / "__init__.py").exists()]

INSTALLED_APPS = [
    *ROOMS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "readings.teams.middleware.ViewerMiddleware",
    "readings.site.refusals.RefusalMiddleware",
]

ROOT_URLCONF = "readings.site.urls"
WSGI_APPLICATION = "readings.site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["readings.site.templatetags.pages", "notes.texts.templatetags.texts"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "threepass.sqlite3"}
if database_url := env.str("THREEPASS_DATABASE_URL", ""):
    database = env.db_url_config(database_url)
if database["ENGINE"] == "django.db.backends.sqlite3":
    database["OPTIONS"] = {
        # A writer takes its lock at BEGIN, so it waits its turn instead of failing halfway.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# In the database, so that login limits hold across processes.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "site_cache"}}
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

AUTH_USER_MODEL = "teams.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
ACCOUNT_ADAPTER = "readings.teams.adapters.AccountAdapter"
SOCIALACCOUNT_ADAPTER = "readings.teams.adapters.SingleSignOnAdapter"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

MEDIA_ROOT = DATA_DIR / "files"
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True

# A text of 500,000 characters, each up to twelve bytes once percent-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, "'wasm-unsafe-eval'"],
        "style-src": [SELF, NONCE],
        "style-src-attr": [UNSAFE_INLINE],
        "img-src": [SELF, "data:", "blob:"],
        "font-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

USE_I18N = False
USE_TZ = True
TIME_ZONE = env.str("THREEPASS_TIME_ZONE", "UTC")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
