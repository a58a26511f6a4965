"""Apart from the new column, since PostgreSQL cannot index a table whose rows its transaction has changed."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def give_libraries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each token keeps the library that its next call would have used."""
    database = schema_editor.connection.alias
    for token in apps.get_model("api", "Token").objects.using(database).select_related("user"):
        user = token.user
        memberships = user.memberships.order_by("pk")
        membership = memberships.filter(library_id=user.current_library_id).first() or memberships.first()
        if membership is None:  # That call would have made them a library.
            libraries = apps.get_model("teams", "Library").objects.using(database)
            own = libraries.create(name=f"Library of {(user.full_name or user.username)[:80]}")
            membership = user.memberships.create(library=own, role="owner")
        token.library_id = membership.library_id
        token.save(update_fields=["library"])


class Migration(migrations.Migration):
    dependencies = [("api", "0002_token_library")]

    operations = [migrations.RunPython(give_libraries, migrations.RunPython.noop)]
