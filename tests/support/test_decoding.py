import pytest
from concentration_columns.support.files import decode_text, encoding_of

TABLE = "Student;Alias;Name\n7;€5;;\n8;Zoë;;\n"
SHORT = ["", "a", "é", "Zoë\n", "€5", "Étudiant", "!!!!????", "\x1b[31mred", "# €5\nx=1", TABLE]


@pytest.mark.parametrize("text", SHORT)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_and_noisy_text_is_read(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_byte_order_mark(encoding):
    assert decode_text(TABLE.encode(encoding)) == TABLE


@pytest.mark.parametrize(("encoding", "name"), [("koi8-r", "Иван"), ("shift_jis", "学生")])
def test_a_coding_line_counts_unless_the_file_was_saved_again_as_utf_8(encoding, name):
    text = f"# coding: {encoding}\nname = '{name}'\n"
    assert decode_text(text.encode(encoding)) == decode_text(text.encode()) == text


def test_damage_stays_where_it_is():
    assert decode_text(TABLE.encode("utf-16")[:-1]) == TABLE[:-1] + "\ufffd"
    assert decode_text(TABLE.encode("utf-8-sig") + b"\xe9") == TABLE + "\ufffd"
    assert decode_text(TABLE.encode() + b"\0") == TABLE + "\0"


@pytest.mark.parametrize(
    "data",
    [
        *(f"\ufeff{TABLE}".encode(each) for each in ("utf-8", "utf-16-le", "utf-16-be")),
        TABLE.encode("utf-16-be"),
        "学生,点数\n、,3\n".encode("shift_jis"),
        bytes(range(256)),
    ],
)
def test_encoding_again_restores_every_byte(data):
    encoding = encoding_of(data)
    assert data.decode(encoding, "surrogateescape").encode(encoding, "surrogateescape") == data
