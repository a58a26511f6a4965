"""The settings that turn a laptop's threepass into a lab's: a public address, mail, S3 and single sign-on."""

import zoneinfo
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def public_url() -> str:
    url: str = env.str("THREEPASS_URL", "").strip().rstrip("/").lower()
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.query):
        raise ImproperlyConfigured(
            f"THREEPASS_URL must look like https://papers.example.org, with no path; it is {url}."
        )
    return url


def time_zone() -> str:
    """The one that is named, else the machine's."""
    named: str = env.str("THREEPASS_TIME_ZONE", "")
    zone = named or Path("/etc/localtime").resolve().as_posix().partition("/zoneinfo/")[2]
    try:
        return zoneinfo.ZoneInfo(zone).key
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        if named:
            raise ImproperlyConfigured(
                f"THREEPASS_TIME_ZONE must be a name such as Europe/Berlin, not {named}."
            ) from None
        return "UTC"


def database(url: str) -> dict[str, Any]:
    if urlsplit(url).scheme not in ("postgres", "postgresql", "sqlite"):
        raise ImproperlyConfigured("THREEPASS_DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME.")
    return dict(env.db_url_config(url))


def snapshots() -> int:
    days: str = env.str("THREEPASS_SNAPSHOTS", "") or "7"
    if not days.isdecimal():
        raise ImproperlyConfigured("THREEPASS_SNAPSHOTS must be the number of daily snapshots to keep, or 0 for none.")
    return int(days)


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings; none where no mail server is named."""
    if not (url := env.str("THREEPASS_EMAIL_URL", "")):
        return {}
    if urlsplit(url).scheme not in ("smtp", "smtp+tls", "smtp+ssl"):
        raise ImproperlyConfigured("THREEPASS_EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587.")
    _required("THREEPASS_URL", "THREEPASS_EMAIL_URL")  # A link in a message must not depend on a request's Host header.
    sender = env.str("THREEPASS_EMAIL_FROM", f"threepass@{urlsplit(public_url()).hostname}")
    return {**env.email_url_config(url), "DEFAULT_FROM_EMAIL": sender, "EMAIL_TIMEOUT": 20}


def file_storage() -> dict[str, Any]:
    if not (bucket := env.str("THREEPASS_S3_BUCKET", "")):
        return {"BACKEND": "readings.site.storage.Storage"}
    endpoint = env.str("THREEPASS_S3_ENDPOINT", "") or None
    options = {
        "bucket_name": bucket,
        "endpoint_url": endpoint,
        "region_name": env.str("THREEPASS_S3_REGION", "us-east-1"),
        "access_key": _required("THREEPASS_S3_ACCESS_KEY", "THREEPASS_S3_BUCKET"),
        "secret_key": _required("THREEPASS_S3_SECRET_KEY", "THREEPASS_S3_BUCKET"),
        "location": env.str("THREEPASS_S3_PREFIX", "").strip("/"),
        "addressing_style": "path" if endpoint else "auto",
    }
    return {"BACKEND": "readings.site.s3.Storage", "OPTIONS": options}


def oidc_provider() -> dict[str, Any] | None:
    if not (issuer := env.str("THREEPASS_OIDC_ISSUER", "").rstrip("/")):
        return None
    return {
        "provider_id": "sso",
        "name": env.str("THREEPASS_OIDC_NAME", "") or "Single sign-on",
        "client_id": _required("THREEPASS_OIDC_CLIENT_ID", "THREEPASS_OIDC_ISSUER"),
        "secret": _required("THREEPASS_OIDC_CLIENT_SECRET", "THREEPASS_OIDC_ISSUER"),
        "settings": {
            "server_url": issuer,
            "oauth_pkce_enabled": True,
            "verified_email": env.bool("THREEPASS_OIDC_TRUST_EMAIL", False),
        },
    }


def oidc_origins() -> list[str]:
    """Where the sign-on form may lead. Browsers hold its every redirect to the CSP, and providers pass people on."""
    issuer = urlsplit(env.str("THREEPASS_OIDC_ISSUER", ""))
    return [f"{issuer.scheme}://{issuer.netloc}", "https:"] if issuer.netloc else []


def oidc_domains() -> list[str]:
    return [domain.lstrip("@") for domain in env.str("THREEPASS_OIDC_DOMAINS", "").lower().replace(",", " ").split()]


def _required(name: str, because: str) -> str:
    if not (value := env.str(name, "")):
        raise ImproperlyConfigured(f"{because} is set, so {name} must be set too.")
    return str(value)
