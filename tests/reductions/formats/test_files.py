"""Files as people save them give the clean file's instance, or a message that names the cause."""

import json
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from helpers import ROOT
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from exact.numbers.notation import number
from reductions import InputError, load, solve
from reductions.formats import dimacs
from reductions.problems import Partition, Sat, Serm

TABLE = "income,debt,class\n1.5,0.001,yes\n-20,3,no\n7,0.25,yes\n"
SAMPLE = Serm([(("1.5", "0.001"), 1, 1), ((-20, 3), -1, 1), ((7, "0.25"), 1, 1)])
CNF = "c a comment\np cnf 3 2\n1 -2 0\n2 3 0\n"
GRAPH = "p edge 3 2\ne 1 2\ne 2 3\n"
JSON = '{"format": 1, "problem": "partition",\n "numbers": [3, 1000, 2]}\n'


def read(text, name="file.txt", **options):
    Path(name).write_bytes(text.encode())
    return load(name, **options)


SAVED_AS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "spaces at the ends": lambda text: text.replace("\n", "  \n"),
}
READERS = [
    (TABLE, {"label": "class", "reward": 1}),
    ("3\n1000\n2\n", {"problem": "partition"}),
    (CNF, {}),
    (GRAPH, {"problem": "clique", "k": 2}),
    (JSON, {}),
]


@pytest.mark.parametrize("change", SAVED_AS)
@pytest.mark.parametrize(("text", "options"), READERS)
def test_every_reader_takes_every_way_of_saving(change, text, options):
    assert read(SAVED_AS[change](text), **options).to_json() == read(text, **options).to_json()


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace(",", "\t"),
        TABLE.replace(",", ";"),
        TABLE.replace(",", ";").replace(".", ","),
        TABLE.replace(",", " , "),
        TABLE.replace("class", " Class "),
        TABLE.replace("0.001", "1e-3"),
        TABLE.replace("1.5", '"3/2"'),
        TABLE.replace("\n", ",\n"),
        TABLE.replace("no\n", "NO\n,,\n"),
        "Applicants in May\n" + TABLE,
        "Applicants in May,,\n\n" + TABLE,
        "sep=;\n" + TABLE.replace(",", ";"),
    ],
)
def test_tables(text):
    assert read(text, label="class", reward=1) == read(text, label=3, reward=1) == SAMPLE


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("-20", "", ["row 3", "column 1", "empty"]),
        ("-20", "NaN", ["row 3", "column 1", "NaN"]),
        ("0.25", "inf", ["row 4", "column 2"]),
        ("0.25,yes", "0.25,maybe", ["row 4", "column 3", "third label"]),
        ("3,no", "3,", ["row 3", "column 3", "missing"]),
        ("-20,3,no", "-20,no", ["row 3", "column 3", "2 cells"]),
        ("-20", "1,000", ["row 3", "4 cells"]),
        ("-20", '"1,000"', ["row 3", "column 1", "ambiguous"]),
        ("-20", "1_000", ["row 3", "column 1"]),
        ("-20", "__import__('os')", ["row 3", "column 1", "not a number"]),
        ("income", "", ["column 1", "--ignore"]),
    ],
)
@pytest.mark.parametrize("more_rows", [0, 200])
def test_a_bad_cell_is_named(cli, old, new, words, more_rows):
    Path("t.csv").write_text(TABLE.replace(old, new) + "1.5,2,yes\n" * more_rows)
    cli("solve", "t.csv", "--label", "class").refused("t.csv", *words)


def test_a_first_row_with_one_bad_cell_is_not_dropped_as_a_header():
    with pytest.raises(InputError, match="row 1, column 2"):
        read("1,oops,1\n2,3,0\n", label=3)


@pytest.mark.parametrize("rows", [1, 200])
def test_cells_are_read_exactly(rows):
    text = "x,y\n" + "0.1,1\n1e-400,1\n0.10000000000000000001,0\n" * rows
    places = [x for (x,), _, _ in read(text, label="y").points[:3]]
    assert places == [Fraction(1, 10), Fraction(1, 10**400), Fraction(10**19 + 1, 10**20)]


def test_the_options_of_a_table(cli):
    Path("t.csv").write_text("id,age,score,gain,kind\na,30,1,2,bad\nb,40,1,3,good\n")
    options = ["--label", "kind", "--ignore", "id", "--reward", "gain", "--fixed", "age"]
    said = cli("solve", "t.csv", *options, "--json").json
    assert (said["answer"], said["positive"], said["features"]) == ("yes", "good", ["age", "score"])
    problem = load("t.csv", label=5, ignore=[1, 4], reward="adversarial:1/2", positive="bad")
    assert problem.points == [((30, 1), 1, Fraction(-1, 2)), ((40, 1), -1, Fraction(1, 2))]


@pytest.mark.parametrize(
    "text",
    [
        "3 1000 2",
        "3, 1000, 2",
        "3,1000,2",
        "[3, 1000, 2]",
        "3;1000;2",
        "3\t1e3\t2.0",
        "Sizes\n3 1000 2 # kg",
    ],
)
def test_lists_of_numbers(text):
    assert read(text, problem="partition") == Partition([3, 1000, 2])


@pytest.mark.parametrize("text", ["1,000", "3\n1,500\n2", "3 1.000 2", "1,5;2", "2 1e-3", "4 -1"])
def test_a_doubtful_list_is_refused(text):
    with pytest.raises(InputError, match="line"):
        read(text, problem="partition")


@pytest.mark.parametrize(
    "text", [CNF + "%\n0\n", "p  cnf\t3 2\n1\n-2 0 2\nc within\n3 0", "p cnf 3 2\n1 -2 0\n2 3"]
)
def test_formulas(text):
    assert read(text) == Sat(3, [[1, -2], [2, 3]])


@pytest.mark.parametrize(
    "text", ["p td 3 2\n1 2\n2 3", "p col 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2", GRAPH + "e 2 1"]
)
def test_graphs(text):
    assert list(read(text, problem="clique", k=2).graph.edges) == [(1, 2), (2, 3)]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (CNF[:-6], [], ["2 clauses", "has 1"]),
        (CNF.replace("-2", "-4"), [], ["line 3", "-4"]),
        (GRAPH, [], ["--problem"]),
        (GRAPH, ["--problem", "clique", "--k", "two"], ["k", "two"]),
        (GRAPH + "e 1 4", ["--problem", "clique", "--k", "2"], ["line 4"]),
        (JSON.replace("]", ",]"), [], ["line 2", "not JSON"]),
        (JSON.replace("numbers", "nubmers"), [], ["nubmers"]),
        (JSON.replace('"format": 1', '"numbers": [], "format": 1'), [], ["twice"]),
        (JSON.replace("1000", "true"), [], ["numbers[1]"]),
        (JSON, ["--k", "3"], ["--k does not apply"]),
        ("", [], ["empty"]),
        ("3 1 2", [], ["--problem partition"]),
    ],
)
def test_bad_files(cli, text, options, words):
    Path("file").write_text(text)
    cli("solve", "file", *options).refused("file", *words)


def test_text_that_is_not_utf8(cli):
    Path("t.csv").write_bytes(TABLE.encode("utf-16"))
    cli("solve", "t.csv", "--label", "class").refused("UTF-8")


fuzzing = settings(
    max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
_PIECES = st.sampled_from([*'019-+.,;/*e"[]{}:# \t\n\0é%', "sqrt(2)", "p", "null", "nan", "1e9"])


@pytest.mark.parametrize(("text", "options"), READERS)
@fuzzing
@given(edits=st.lists(st.tuples(st.integers(0, 70), st.integers(0, 3), _PIECES), max_size=4))
def test_a_mangled_file_is_decided_or_refused(text, options, edits):
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    with suppress(InputError):
        assert solve(read(text, **options)).answer in ("yes", "no")


_VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1, -1, 2, 10**30, 0.5, "", "1/2", "sqrt(3)", "l1", "x"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["0", "x", "norm", "set", "nodes"]), inner, max_size=2)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/stored/1/*.instance.json")))
@settings(fuzzing, max_examples=60)
@given(data=st.data())
def test_any_value_in_any_field_is_decided_or_refused(path, data):
    parent = document = json.loads(path.read_text())
    while True:
        key = data.draw(
            st.sampled_from(list(parent if type(parent) is dict else range(len(parent))))
        )
        if not (
            parent[key] and isinstance(parent[key], dict | list) and data.draw(st.integers(0, 3))
        ):
            break
        parent = parent[key]
    parent[key] = data.draw(_VALUES)
    with suppress(InputError):
        assert solve(read(json.dumps(document), "file.json"), timeout=5).answer


@fuzzing
@given(st.text("0123456789+-./eE ", max_size=7))
def test_numbers_agree_with_python(text):
    with suppress(ValueError, ZeroDivisionError):  # InputError is one, too
        ours = number(text)
        assert Fraction(int(ours.p), int(ours.q)) == Fraction(text.replace(" ", ""))


@fuzzing
@given(st.lists(st.lists(st.integers(-5, 5).filter(bool), max_size=4), max_size=5), st.randoms())
def test_clauses_survive_any_layout(clauses, rng):
    words = [str(v) for clause in clauses for v in [*clause, 0]]
    body = "".join(word + rng.choice([" ", "\t", "\n", " \nc note\n"]) for word in words)
    assert dimacs.parse_cnf(f"p cnf 5 {len(clauses)}\n{body}") == (5, clauses)


def test_a_header_of_numbers_must_be_declared(cli):
    Path("t.csv").write_text("0,1\n1,0\n2,0\n3,1\n")
    cli("solve", "t.csv", "--label", "2").refused("--header", "--no-header")
    assert cli("solve", "t.csv", "--label", "2", "--header", "--json").json["answer"] == "yes"
    assert cli("solve", "t.csv", "--label", "2", "--no-header", "--json").json["answer"] == "no"


@pytest.mark.parametrize("header", ["", "a,b,y\n"])
def test_columns_of_true_and_false(header):
    points = read(header + "True,FALSE,approved\nFalse,TRUE,rejected\n", label=3).points
    assert points == [((1, 0), 1, 0), ((0, 1), -1, 0)]


def test_a_repeated_list_option_adds_up(cli):
    Path("t.csv").write_text("a,b,y\n1,0,yes\n0,0,no\n")
    options = ["--label=y", "--reward=adversarial:10", "--fixed=a", "--fixed=b", "--json"]
    said = cli("solve", "t.csv", *options).json
    assert (said["answer"], said["fixed"]) == ("yes", ["a", "b"])


def test_json_is_not_written_under_another_ending(cli):
    cli("generate", "3-sat", "-o", "formula.cnf").refused("formula.cnf", "export")
