"""Django's settings, from the THREEPASS_* environment variables that docs/settings.md lists."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONCE, NONE, SELF, UNSAFE_INLINE

from readings.site import deployment
from readings.site.data import DATABASE_FILE, data_dir, secret_key

env = environ.Env()

BASE_DIR = Path(__file__).resolve().parents[2]
DATA_DIR = data_dir()
# A wheel carries templates/ and static/ inside this package; a checkout has them at its top.
bundled = Path(__file__).with_name("bundled")
ASSETS_DIR = bundled if bundled.is_dir() else BASE_DIR

SECRET_KEY = secret_key()
DEBUG = env.bool("THREEPASS_DEBUG", False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]

PUBLIC_URL = deployment.public_url()
# The one address whose X-Forwarded-For and X-Forwarded-Proto `threepass serve` believes.
TRUSTED_PROXY = env.str("THREEPASS_PROXY", "127.0.0.1" if PUBLIC_URL else "")
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).netloc.removesuffix(f":{urlsplit(PUBLIC_URL).port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CSRF_FAILURE_VIEW = "readings.site.failures.csrf_failure"

mail = deployment.mail()
vars().update(mail or {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"})
SENDS_EMAIL = bool(mail)

OFFLINE = env.bool("THREEPASS_OFFLINE", False)
ARXIV_URL = env.str("THREEPASS_ARXIV_URL", "https://export.arxiv.org")
CROSSREF_URL = env.str("THREEPASS_CROSSREF_URL", "https://api.crossref.org")
DATACITE_URL = env.str("THREEPASS_DATACITE_URL", "https://api.datacite.org")
DOI_URL = env.str("THREEPASS_DOI_URL", "https://doi.org")
FETCH_PDFS = env.bool("THREEPASS_FETCH_PDFS", True)
CONTACT_EMAIL = env.str("THREEPASS_CONTACT_EMAIL", "")
# The least time from one request to the next, over all processes. arXiv's terms ask for three seconds.
SECONDS_BETWEEN_REQUESTS = {"arXiv": 3.0, "Crossref": 0.25, "DataCite": 0.6, "doi.org": 1.0}

# From the lowest tier up. Each may have a urls.py and a hooks.py, and they hear a signal in this order.
ROOMS = [
    "readings.site",
    "readings.teams",
    "readings.index",
    "readings.papers",
    "readings.citations",
    "notes.writing.texts",
    "notes.writing.free_notes",
    "notes.writing.cells",
    "notes.passes.reading",
    "notes.passes.checklists",
    "notes.passes.highlights",
    "notes.passes.pane",
    "notes.evidence.crosschecks",
    "notes.evidence.results",
    "notes.evidence.plans",
    "notes.evidence.summaries",
    "notes.library.references",
    "notes.library.graph",
    "notes.library.search",
    "notes.library.scores",
    "notes.library.comparison",
    "notes.library.duplicates",
    "notes.team.inbox",
    "notes.team.reviews",
    "notes.team.meetings",
    "notes.exchange.exports",
    "notes.exchange.imports",
    "notes.exchange.adding",
    "notes.exchange.examples",
    "notes.exchange.api",
    "notes.exchange.backups",
    "notes.desk",
]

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
    "ninja",  # so that its page of documentation is served from here
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "readings.site.freshness.never_stored",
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
    "notes.writing.texts.excerpts.name_links",
    "readings.site.refusals.RefusalMiddleware",
]

ROOT_URLCONF = "readings.site.urls"
WSGI_APPLICATION = "readings.site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["readings.site.templatetags.pages", "notes.writing.texts.templatetags.texts"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / DATABASE_FILE}
if database_url := env.str("THREEPASS_DATABASE_URL", ""):
    database = deployment.database(database_url)
if database["ENGINE"] == "django.db.backends.sqlite3":
    database["OPTIONS"] = {
        # A writer takes its lock at BEGIN, so it waits its turn instead of failing halfway.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-8000",
    }
else:
    database["OPTIONS"] = {"connect_timeout": 10, **database.get("OPTIONS", {})}
DATABASES = {"default": database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SNAPSHOTS = deployment.snapshots()

# In the database, so that login limits hold across processes.
CACHES = {
    "default": {
        "BACKEND": "readings.site.cache.UpgradeSafeCache",
        "LOCATION": "site_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},  # A full cache forgets counts that are still running.
    }
}
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

AUTH_USER_MODEL = "teams.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 30 * 24 * 3600
ACCOUNT_ADAPTER = "readings.teams.adapters.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole class may sign in at once from behind one address; it is failures that are held down.
ACCOUNT_RATE_LIMITS = {"login": "200/m/ip", "login_failed": "10/m/ip,5/300s/key"}

SOCIALACCOUNT_ADAPTER = "readings.teams.adapters.SingleSignOnAdapter"
OIDC_NAME = ""
OIDC_DOMAINS = deployment.oidc_domains()
OIDC_ORIGINS = deployment.oidc_origins()
if provider := deployment.oidc_provider():
    OIDC_NAME = provider["name"]
    INSTALLED_APPS.append("allauth.socialaccount.providers.openid_connect")
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [provider]}}

MEDIA_ROOT = DATA_DIR / "files"
STORAGES = {
    "default": deployment.file_storage(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = "^/static/built/(chunks|assets)/"  # Their names hold a hash of their content.

# A text of 500,000 characters, each up to twelve bytes once percent-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 500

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
TIME_ZONE = deployment.time_zone()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {
            "level": "CRITICAL"
        },  # The visitor is told, and scanners would fill the log.
    },
}
