"""A class list, as it is typed, pasted or saved."""

import pytest

import creator_core as cc
from creator_frontend_web.club.class_list import names_in


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë O'Hara",
        "\ufeff\r\n  Ann\u00a0Lee \r\n\r\nZoë  O'Hara\r\n",
        "Chess club\rAnn Lee\rZoë O\u2019Hara\r",
        "Name\nAnn Lee\nName\nZoë O'Hara",
        "Class 7B\n\nPupils:\n1. Ann Lee\n2) Zoë O'Hara\n3.\nTotal: 2",
        "1 Ann Lee\n2 Zoë O'Hara",
        "- Ann Lee\n• Zoë O'Hara\n-----",
        "1\tAnn Lee\t7B\tann@example.org\n2\tZoë O'Hara\t7C\t",
        ",Ann Lee,,\n,,,\n,Zoë O'Hara,,",
        "Student name\nLee, Ann\nO'Hara, Zoë",
        "Surname, First name\nLee, Ann\nO'Hara, Zoë",
        '"Lee, Ann"\n"O\'Hara, Zoë"',
        "Last, First\tHouse\nLee, Ann\tOak\nO'Hara, Zoë\tAsh",
        "sep=;\nSt Mary's autumn term;;\nNr;Name;Vorname\n1;Lee;Ann\n2;O'Hara;Zoë",
        'Student,Name,Notes\n17,Ann Lee,"Left-handed;\nsits in front"\n18,Zoë O\'Hara,',
        "Full name,Surname,Parent name\nAnn Lee,Lee,Jo Lee\nZoë O'Hara,O'Hara,Al O'Hara",
        "उपनाम,नाम\nLee,Ann\nO'Hara,Zoë",
        "छात्र का नाम\nAnn Lee\nZoë O'Hara",
        "Nombre del alumno\nAnn Lee\nZoë O'Hara",
        "Name of the pupil\nAnn Lee\nZoë O'Hara",
        "Apellidos, Nombre\nLee, Ann\nO'Hara, Zoë",
        "| Name |\n|---|\n| Ann Lee |\n| Zoë O'Hara |",
    ],
)
def test_each_way_to_write_a_list_gives_the_same_names(text):
    assert list(names_in(text).values()) == ["Ann Lee", "Zoë O'Hara"]


def test_both_surnames_are_kept():
    text = "No.,Apellido paterno,Apellido materno,Nombre(s)\n1,Gómez,Paz,Luis\n2,Gil,,Rosa"
    assert list(names_in(text).values()) == ["Luis Gómez Paz", "Rosa Gil"]


@pytest.mark.slow
def test_the_heading_that_is_suggested_is_recognised_in_each_language(registry):
    with pytest.raises(cc.CreatorError) as doubt:
        names_in("Lee, Ann")
    heading = str(doubt.value).values["cause"].values["heading"]
    for language in registry.language_menu():
        assert list(names_in(f"{language.word(heading)}\nLee, Ann").values()) == ["Ann Lee"]


def test_a_name_that_looks_like_something_else_is_kept():
    names = ["Eva List", "Martin King, Jr.", "Anne-Marie B.", "Pupil 7", "Formosa Last"]
    assert list(names_in("\n".join(["Name", *names])).values()) == names


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Lee, Ann\nRay, Bob", "Line 1: .* one name or several"),
        ("Ann\n\nBob\tCy", "Line 3: .* one name or several"),
        ("Name\nAnn, Bob, Cy", "Line 2: .* several names"),
        ("Ann\nName\nBob", "Line 1: .* above the heading on line 2"),
        ("Name,Class\nAnn,7B\n,7B", "Line 3: .* no name"),
        ("Name,Class\nLee, Ann,7B", "Line 2: .* more columns"),
        ("Pupil,Player\nAnn,Bob", "Line 1: .* which column"),
        ("Ann\nbob@example.org", "Line 2: .* no name"),
        ('Ann\n"Bob\nCy', "Line 2: A quotation mark"),
        ('Name,Class\nAnn,"7B\nBob,7B', "Line 2: A quotation mark"),
        ("Name\n\n", "no names"),
    ],
)
def test_a_doubt_names_its_line(text, told):
    with pytest.raises(cc.CreatorError, match=told):
        names_in(text)
