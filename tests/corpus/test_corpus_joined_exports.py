import pytest

from termlab import read_corpus

FIRST = "The team won the cup.,sport\nFresh bread is on sale.,food\nA late goal decided it.,sport\n"
SECOND = "The soup was too salty.,food\nOur coach has resigned.,sport\nTry the plum tart.,food\n"


@pytest.mark.parametrize(("top", "line"), [("", "line 4"), ("text,label\n", "line 5")])
def test_a_header_in_the_middle_costs_no_rows_and_makes_no_class(tmp_path, top, line):
    (tmp_path / "joined.csv").write_text(f"{top}{FIRST}Review,Category\n{SECOND}")
    corpus = read_corpus(tmp_path / "joined.csv")
    assert corpus.class_sizes == {"food": 3, "sport": 3}
    assert [note.places for note in corpus.notes if note.left_out] == [(line,)]
