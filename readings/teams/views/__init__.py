from collections.abc import Callable
from typing import Any

from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpResponse

# For the pages with a button that leads to the single sign-on provider.
leads_to_the_provider: Callable[[Callable[..., HttpResponse]], Any] = csp_update({"form-action": settings.OIDC_ORIGINS})
