from django.db import migrations


class Migration(migrations.Migration):
    """Only the model is renamed. Its table keeps its name, so no SQL runs."""

    dependencies = [("catalogue", "0001_initial")]

    operations = [
        migrations.AlterModelTable(name="edition", table="catalogue_edition"),
        migrations.RenameModel(old_name="Edition", new_name="CatalogueRevision"),
    ]
