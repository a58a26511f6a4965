import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.sources.errors import FinalError
from readings.sources.identifiers import ArxivId, Doi, find_arxiv_id, read_identifier, read_paste
from readings.sources.names import family_key, family_name, given_first, title_key


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1706.03762", "1706.03762"),
        (" arXiv:1706.03762 [cs.CL] ", "1706.03762"),
        ("ARXIV: 1706.03762.", "1706.03762"),
        ("abs/1706.03762", "1706.03762"),
        ("arxiv.org/pdf/1706.03762v5.pdf", "1706.03762v5"),
        ("https://arxiv.org/html/1706.03762v5#S2", "1706.03762v5"),
        ("https://arxiv.org/abs/1706.03762v5?context=cs", "1706.03762v5"),
        ("10.48550/ARXIV.1706.03762", "1706.03762"),
        ("https://doi.org/10.48550/arXiv.1706.03762", "1706.03762"),
        ("alphaxiv.org/abs/1706.03762", "1706.03762"),
        ("huggingface.co/papers/1706.03762", "1706.03762"),
        ("ar5iv.labs.arxiv.org/html/1706.03762", "1706.03762"),
        ("[a paper](https://arxiv.org/abs/1706.03762)", "1706.03762"),
        ("arXiv:0706.0001v1 [q-bio.CB] 1 Jun 2007", "0706.0001v1"),
        ("１７０６.０３７６２", "1706.03762"),
        ("0704.0001", "0704.0001"),
        ("1412.6980", "1412.6980"),
        ("1412.06980", "1412.6980"),
        ("hep-th/9408099", "hep-th/9408099"),
        ("HEP‑TH/9408099", "hep-th/9408099"),
        ("math.GT/0309136", "math/0309136"),
        ("atom-ph/9601001", "atom-ph/9601001"),
        ("solv-int/9901001v2", "solv-int/9901001v2"),
        ("https://arxiv.org/abs/quant-ph%2F0112019v1", "quant-ph/0112019v1"),
        ("10.48550/arXiv.hep-th/9901001", "hep-th/9901001"),
        ("arXiv:hep-th/1601.07616", "1601.07616"),
    ],
)
def test_arxiv_spellings(typed, expected):
    identifier = read_identifier(typed)
    assert isinstance(identifier, ArxivId)
    assert str(identifier) == expected


@pytest.mark.parametrize(
    ("typed", "doi"),
    [
        ("doi:10.1109/CVPR.2016.265", "10.1109/cvpr.2016.265"),
        ("(see 10.1016/0893-6080(89)90020-8).", "10.1016/0893-6080(89)90020-8"),
        ("10.1109/TASL.2011.21093", "10.1109/tasl.2011.21093"),
        ("https://doi.org/10.1000%2Fa%23b", "10.1000/a#b"),
        (
            "10.1002/(SICI)1097-0258(1998)17:8<857::AID-SIM777>3.0.CO;2-E",
            "10.1002/(sici)1097-0258(1998)17:8<857::aid-sim777>3.0.co;2-e",
        ),
        ("https://dl.acm.org/doi/pdf/10.1145/3448016.3452841?download=true", "10.1145/3448016.3452841"),
        ("https://www.frontiersin.org/articles/10.3389/fnins.2020.00001/full", "10.3389/fnins.2020.00001"),
        ("https://www.biorxiv.org/content/10.1101/2020.12.01.406215v2.full.pdf", "10.1101/2020.12.01.406215"),
        ("https://journals.plos.org/plosone/article?id=10.1371/journal.pone.01&type=x", "10.1371/journal.pone.01"),
        ("https://www.nature.com/articles/s41586-021-03819-2.pdf", "10.1038/s41586-021-03819-2"),
        ("https://doi.org/10.1002/1096-8652(2000)64:3<210>3.0.CO;2-#", "10.1002/1096-8652(2000)64:3<210>3.0.co;2-#"),
        ("https://doi.org/10.1207/s15327752jpa4803&4_1", "10.1207/s15327752jpa4803&4_1"),
        ("https://doi.org/10.1145/12.34#section-2", "10.1145/12.34"),
        ("“10.1145/12.34”—see", "10.1145/12.34"),
    ],
)
def test_doi_spellings(typed, doi):
    assert read_identifier(typed) == Doi(doi)


@pytest.mark.parametrize("doi", ["10.64898/2026.01.12.699148", "10.64898/2026.07.29.26359128", "10.1101/406215"])
@pytest.mark.parametrize("head", ["", "doi:", "https://www.biorxiv.org/content/", "medrxiv.org/content/"])
@pytest.mark.parametrize("tail", ["", "v1", "v1.full", "v12.full.pdf+html", ".full.pdf", "v2.abstract", "v1.full-text"])
def test_a_preprints_version_and_view_are_no_part_of_its_doi(head, doi, tail):
    assert read_identifier(head + doi + tail) == Doi(doi)


def test_a_journal_under_the_same_prefix_keeps_its_doi():
    assert read_identifier("10.1101/gr.123456.v1") == Doi("10.1101/gr.123456.v1")


@pytest.mark.parametrize(
    ("arxiv_id", "year"), [("hep-th/9108001", 1991), ("math/0001001", 2000), ("0704.0001", 2007), ("2601.00001", 2026)]
)
def test_an_arxiv_id_tells_its_year(arxiv_id, year):
    assert ArxivId(arxiv_id).year == year


def test_an_id_that_lacks_a_digit_is_not_found_in_a_field():
    assert find_arxiv_id("arXiv:1810.0480") is None


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("0112019", "as in quant-ph/0112019"),
        ("arXiv:0112019v2", "as in quant-ph/0112019"),
        ("1713.03762", "no month 13"),
        ("1706.037", "5 digits"),
        ("1810.0480", "1810.04800 (a spreadsheet drops a final zero) or 1810.00480"),
        ("arxiv.org/abs/1706.3762v2", "1706.37620 (a spreadsheet drops a final zero) or 1706.03762"),
        ("1412.698", "Did you mean 1412.6980"),
        ("704.0001", "Did you mean 0704.0001"),
        ("1706.00000", "not all of them zero"),
        ("0601.0001", "April 2007"),
        ("1706.03762v0", "start at v1"),
        ("https://example.org/document/7985660", "link holds no"),
    ],
)
def test_near_misses_say_why(typed, reason):
    paste = read_paste(typed)
    assert paste.identifiers == []
    assert reason in paste.refused[0].reason


@pytest.mark.parametrize("separator", [",", ", ", " ", ";", "\n", "\r\n", "\t", "\n- "])
def test_a_list_keeps_the_good_and_names_the_bad(separator):
    paste = read_paste(separator.join(["10.1000/x", "1706.03762", "1713.03762", "hep-th/9408099", "1706.03762v2"]))
    assert [str(one) for one in paste.identifiers] == ["10.1000/x", "1706.03762", "hep-th/9408099"]
    assert [refusal.text for refusal in paste.refused] == ["1713.03762"]


def test_an_email_gives_its_papers_and_not_its_signature():
    paste = read_paste(
        "Hi all,\nfor Friday please read <https://arxiv.org/abs/1706.03762>, (arXiv:1412.6980) and 1713.03762.\n"
        "Call 5550123 or see https://example.org/lab for the room."
    )
    assert [str(one) for one in paste.identifiers] == ["1706.03762", "1412.6980"]
    assert [refusal.text for refusal in paste.refused] == ["1713.03762"]


@pytest.mark.parametrize("words", ["attention is all you need", "transformers", "GPT-4 2023", "llama 3.1"])
def test_words_are_left_for_a_search(words):
    paste = read_paste(words)
    assert (paste.identifiers, paste.refused) == ([], [])


def test_the_limit_of_one_paste():
    ids = [f"2001.{number:05}" for number in range(1, 502)]
    assert len(read_paste(" ".join(ids[:500])).identifiers) == 500
    with pytest.raises(FinalError, match="more than 500"):
        read_paste(" ".join(ids))


@given(
    st.lists(
        st.sampled_from(["10.1000/", "1706.", "03762", "v", "2", "cs/", "0112019", "https://"]) | st.text(max_size=3)
    )
)
def test_what_is_found_reads_back_as_itself(pieces):
    for identifier in read_paste("".join(pieces)).identifiers:
        if isinstance(identifier, ArxivId):
            assert read_identifier(str(identifier)) == identifier
        else:
            assert identifier.id.startswith("10.")


def test_titles_compare_by_their_letters():
    assert title_key("Eﬃcient Équations: a {Zero}-\nShot View.") == title_key("efficient equations a zero shot view")
    assert title_key("稀疏注意力") != title_key("注意力")


@pytest.mark.parametrize("name", ["Ulrike von Luxburg", "von Luxburg, U.", "von Luxburg U", "U. von Luxburg et al."])
def test_family_names(name):
    assert (family_name(name), family_key(name)) == ("von Luxburg", "luxburg")


def test_given_names_come_first():
    assert given_first("King, Jr., Martin") == given_first("King, Martin, Jr.") == "Martin King Jr."
    assert family_key("Łukasz Żółć") == "zolc"
