import concentration_columns as cc
import pytest

from_text = cc.BlockManager.from_text


@pytest.mark.parametrize(
    "text",
    [
        "\n    ...\n    b..\n    abc\n    ",
        "...\r\nb..\r\nabc\r\n",
        "...\rb..\rabc",
        "...\r\r\nb..\r\r\nabc",
        "\ufeff...\nb..\nabc",
        "\n\n...  \nb..\t\nabc \n\n\n",
        ". . .\nb . .\na b c",
        ".\t.\t.\nb\xa0.\xa0.\na b c",
        "... b.. abc",
        "... b..\nabc",
        "...\n\nb..\n\nabc",
        "…\nb..\nabc",
    ],
)
def test_a_pasted_board_reads_like_a_clean_one(text):
    assert str(from_text(text)) == "...\nb..\nabc"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("...\nab\nabc", r"row 1 \('ab'\) has 2 cells, but row 0 has 3"),
        ("..\nabc\nabc", r"row 0 \('..'\) has 2 cells, but row 1 has 3"),
        ("... ab", r"row 1 \('ab'\)"),
        ("..\nab\n\n..\nba", "blank line after row 1"),
        (" \n", "no rows"),
        ("a\0", "cannot be a symbol"),
        pytest.param("a" * (2**24 + 1), "too large", id="too large"),
    ],
)
def test_text_that_is_no_board_names_the_cause(text, words):
    with pytest.raises(ValueError, match=words):
        from_text(text)


@pytest.mark.parametrize(("text", "symbols"), [("..", "abcdef"), ("ah", "abcdefgh"), ("RG", "GR")])
def test_symbols_are_worked_out_from_the_text(text, symbols):
    assert from_text(text).symbols == symbols


def test_given_symbols_are_enforced():
    with pytest.raises(ValueError, match="'d' is not one of"):
        from_text("ad", symbols=3)
