from csp.decorators import csp_update
from django.conf import settings

# For the pages with a button that leads to the single sign-on provider.
leads_to_the_provider = csp_update({"form-action": settings.OIDC_ORIGINS})
