"""The check of a language's catalogue."""

from creator_core._errors import CreatorError
from creator_core._language.catalogues import faults_in, plural_rule, read_catalogue
from creator_core._language.spec import LanguageSpec
from creator_core.testing._samples import CheckError


def check_language(spec: LanguageSpec) -> None:
    """Its catalogue can be read, and each translation that it has can be used."""
    try:
        catalogue = read_catalogue(spec.catalogue, whole=True)
        plural_rule(catalogue, spec.catalogue)
    except CreatorError as error:
        raise CheckError(str(error)) from error
    if faults := faults_in(catalogue, spec.catalogue):
        raise CheckError("\n".join(faults))
