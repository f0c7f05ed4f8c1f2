"""The shipped catalogues. `creator translations FILE` mends one that is out of date."""

import pytest

from creator_core._language.catalogues import UNTRANSLATED, fault_of, forms_of, read_catalogue
from creator_core._language.updating import is_current, template_of
from creator_core._message import PLACEHOLDER
from creator_core._plugins.messages import built_in_messages
from creator_core.testing import check_language
from creator_languages_builtin import creator_languages

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=creator_languages(), ids=lambda spec: spec.code)
def spec(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(spec):
    return read_catalogue(spec.catalogue)


@pytest.fixture(scope="module")
def template(registry):
    return template_of(built_in_messages(registry))


def test_it_is_up_to_date(spec, catalogue, template):
    assert is_current(catalogue, template), f"run `creator translations {spec.catalogue}`"
    assert list(catalogue.obsolete) == []


def test_every_message_is_translated(catalogue):
    assert [it.id for it in catalogue if it.id and fault_of(it) == UNTRANSLATED] == []


def test_every_translation_has_the_values_of_its_english(spec, catalogue):
    def values(text):
        return set(PLACEHOLDER.findall(text))

    check_language(spec)
    # That lets any form leave the count out, which only a singular may.
    assert [
        it.id
        for it in catalogue
        if it.id and values(forms_of(it.string)[-1]) != values(forms_of(it.id)[-1])
    ] == []
