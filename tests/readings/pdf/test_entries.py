import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.pdf.entry import parse_entry
from readings.pdf.hedges import hedge_kind
from readings.pdf.identifiers import stamped_arxiv_id
from readings.sources.identifiers import ArxivId

STYLES = [
    ("Test Owner and Test J. Teammate. {}. Journal of Gates, 9(2):1998–2005, 2019.", "Test Owner", "Test J. Teammate"),
    ("Test Owner and Test Teammate. 2019. {}. In Journal of Gates, pages 1–9.", "Test Owner", "Test Teammate"),
    ("T. Owner and T. J. Teammate, “{},” Journal of Gates, vol. 9, pp. 1–9, 2019.", "T. Owner", "T. J. Teammate"),
    ("Owner, T., & van der Teammate, T. (2019). {}. Journal of Gates, 9(2), 1–9.", "T. Owner", "T. van der Teammate"),
    ("Owner, T., Teammate, T.J.: {}. Journal of Gates 9(2), 1–9 (2019)", "T. Owner", "T.J. Teammate"),
    ("Owner T, Teammate TJ. {}. Journal of Gates. 2019;9(2):1–9. PMID: 20191234", "T. Owner", "T. J. Teammate"),
    ("Owner, Test and Teammate, Test J. {}. Journal of Gates, 2019.", "Test Owner", "Test J. Teammate"),
    ("T. Owner and T. Teammate, {}, Journal of Gates 9 (2019), 1–9.", "T. Owner", "T. Teammate"),
    ("Test Owner and Test Teammate, {}, Journal of Gates 9 (2019), 1–9.", "Test Owner", "Test Teammate"),
    ("Test O. Owner and Test J. Teammate. {}. Journal of Gates, 2019.", "Test O. Owner", "Test J. Teammate"),
]
TITLES = st.lists(st.sampled_from(["gates", "of", "deep", "3D", "t-SNE", "über", "v2.0", "nets:"]), max_size=8).map(
    lambda words: " ".join(["Learning", "with", *words, "networks"])
)


@pytest.mark.parametrize(("style", "first", "second"), STYLES)
@given(title=TITLES)
def test_every_style_gives_the_same_fields(style, first, second, title):
    assert parse_entry(style.format(title)) == (title, (first, second), 2019, "Journal of Gates", None, None)


@pytest.mark.parametrize(
    ("raw", "title"),
    [
        ("T. Owner. Do gates help? In Proceedings of Gates, 2019.", "Do gates help?"),
        ("T. Owner. Gates vs. no gates, 2019. URL https://example.org/gates.", "Gates vs. no gates"),
        ("Test O. Owner. Gates. Gate Press, 2019.", "Gates"),
        ("Owner T. Random Gates. Gate Letters. 2019.", "Random Gates"),
        ("Owner, T., & others. (2019). Gates.", "Gates"),
        ("Owner, T., et al.: Gates: Fast Parts (2019), arXiv:1901.00001", "Gates: Fast Parts"),
        ("The gate toolkit. https://example.org/gates.", "The gate toolkit"),
        ("T. Owner and T. Teammate, Phys. Rev. D 12, 345 (1975).", None),
        ("Owner, T. P., Teammate, T., et al. 2013, A&A, 558, A33", None),
        ("T. Owner and T. Yu. 3d gates for action. Journal of Gates, 2012.", "3d gates for action"),
        ("Yu. G. Owner, Gates of small type, Gate Math J. 65 (1992), 17 pp.", "Gates of small type"),
        ("Test Owner and Test E. Deep gates for control. arXiv preprint, 2016.", "Deep gates for control"),
        ("Test Owner, Test Teammate, and 5 others. 2019. Gates at scale. Preprint.", "Gates at scale"),
        ("Owner, T., 2021, “Gates in colour,” Version 2.13", "Gates in colour"),
        ("T. Owner, et al. Qwen2. 5 technical report. arXiv preprint, 2024.", "Qwen2. 5 technical report"),
        ("Owner, Test, Test Teammate, et al. Measuring Gates. 2021. arXiv: 2009.03300 [cs.CY].", "Measuring Gates"),
        ("Owner, Test et al. “Evaluating Gates”. In: (2021). arXiv: 2107.03374 [cs.LG].", "Evaluating Gates"),
        ("Test Owner. Can Gates Pass a Test? 2023. arXiv: 2306.16636 [cs.CL].", "Can Gates Pass a Test?"),
        ("Owner, T. III et al. Gates in E. coli cells. Gate Physics 38, 915–931 (2011).", "Gates in E. coli cells"),
        ("Owner, T., and Teammate, T. (1992). Gates and Fences (North-Holland).", "Gates and Fences"),
        ("T. Owner, Gates, Fences and Walls, 2nd ed., Gate Press, Oxford, 1992.", "Gates, Fences and Walls"),
        ("Owner, T., 1993. A gate benchmark [WWW Document]. URL https://example.org", "A gate benchmark"),
        ("T. OWNER, T. TEAMMATE, ET AL., Aligning gates, Gate Letters, 2 (1982), pp. 2–9.", "Aligning gates"),
        ("Owner N de, E W, Teammate P. Striping gates. Gate Letters. 1984;160:1799–811.", "Striping gates"),
        ("Owner, T. (1979). Technical Report TR-2795 Gate University.", None),
        ("Owner T (2003) Factoring gates In Guest X, Sun Y, editors, Gate Days, pp. 1–7.", "Factoring gates"),
        ("Owner T and Teammate M W 1984 in ‘Gate Days’ pp. 134–143.", None),
        ("T. Owner, T. Teammate, presented at the Gate Days, pp. 438–447.", None),
        ("Owner T, Teammate T (2002). “Which Gate Should I Use?” Proc of Gates.", "Which Gate Should I Use?"),
    ],
)
def test_awkward_titles(raw, title):
    assert parse_entry(raw).title == title


@pytest.mark.parametrize(
    ("raw", "title", "venue"),
    [
        ("T. J. Owner, J. Chem. Phys. 98, 5648 (1993).", None, "J. Chem. Phys"),
        ("T. J. Owner et al. (GATE Collaboration), Phys. Lett. B 716, 1 (1993).", None, "Phys. Lett. B"),
        ("T. J. Owner, Ann. Phys. (N.Y.) 321, 2 (1993).", None, "Ann. Phys. (N.Y.)"),
        ("T. J. Owner, Proc. R. Soc. London, Ser. A 77, 139 (1993).", None, "Proc. R. Soc. London, Ser. A"),
        ("T. J. Owner, J. Phys.: Condens. Matter 5, 60(R) (1993).", None, "J. Phys.: Condens. Matter"),
        ("T. J. Owner, Gates in a Field (Gate Press, Oxford, 1993).", "Gates in a Field", "Gate Press, Oxford"),
        ("T. J. Owner, (1993), hep-th/9306109.", None, None),
        ("Owner T. J., 1993, ApJ, 490, 493", None, "ApJ"),
    ],
)
def test_the_styles_of_physics_and_astronomy(raw, title, venue):
    assert parse_entry(raw)[:4] == (title, ("T. J. Owner",), 1993, venue)


@pytest.mark.parametrize(
    ("names", "authors"),
    [
        ("Owner Y, Teammate Y.", ("Y. Owner", "Y. Teammate")),
        ("Owner M-W, Teammate L van der.", ("M. W. Owner", "L. van der Teammate")),
        ("OWNER, T., LI, W., AND TEAMMATE, T.", ("T. OWNER", "W. LI", "T. TEAMMATE")),
        ("Owner, T. & E, W. (2019).", ("T. Owner", "W. E")),
        ("T. Owner, W. E, and T. Teammate.", ("T. Owner", "W. E.", "T. Teammate")),
    ],
)
def test_names_that_look_like_initials_or_particles(names, authors):
    assert parse_entry(f"{names} Learning with gates. Journal of Gates, 2019.").authors == authors


@given(st.lists(st.sampled_from([*"“”.,:;()?& Aaé-", "T. ", "Owner", " and ", "2019", "et al.", "In "])).map("".join))
def test_any_entry_gives_a_title_from_its_own_text(raw):
    assert (parse_entry(raw).title or "") in " ".join(raw.split())


def test_a_long_row_of_initials_is_no_title():
    assert parse_entry("A. " * 2000).title is None


@pytest.mark.parametrize(
    ("text", "arxiv_id", "doi"),
    [
        ("CoRR, abs/1409.0473, 2014.", "1409.0473", None),
        ("arXiv preprint arXiv:1706.03762v5", "1706.03762", None),
        ("arXiv:hep-th/9711200", "hep-th/9711200", None),
        ("(doi:10.1016/S0893-6080(00)00026-5).", None, "10.1016/s0893-6080(00)00026-5"),
        ("Nucl. Phys. B 1, 2 (1994), hep-th/9408099.", "hep-th/9408099", None),
        ("DOI: 10.1007/978-3-319-10590-1 53.", None, "10.1007/978-3-319-10590-1_53"),
        ("doi:10.1007/3-540-45014-9 1", None, "10.1007/3-540-45014-9_1"),
        ("doi:10.1007/978-0-387-84858-7 2009", None, "10.1007/978-0-387-84858-7"),
        ("doi:10.1007/978-0-387-84858-7 12–19", None, "10.1007/978-0-387-84858-7"),
        ("https://doi.org/10.1109/CVPR.2012.6248.", None, "10.1109/cvpr.2012.6248"),
        ("arXiv:math.GT/0309136", "math/0309136", None),
        ("arXiv:cond-mat.stat-mech/0601001", "cond-mat/0601001", None),
        ("Gate Letters 1, 2 (1997), q-alg/9701001.", "q-alg/9701001", None),
        ("Gate Letters 1, 2 (1998), HEP-PH/9804233.", "hep-ph/9804233", None),
        ("arXiv:1412.06980", "1412.6980", None),
        ("https://arxiv.org/abs/1706.03762.3.1", "1706.03762", None),
        ("arXiv:1810.0480", None, None),
        ("Report 0601.1234, arXiv:1706.03762", "1706.03762", None),
        ("https://example.org/1706.03762 and 1706.03762/5", None, None),
        ("doi:10.1145/ 12.34", None, "10.1145/12.34"),
        ("Gate Letters, 2019.10.1145/12.34", None, "10.1145/12.34"),
        ("DOI: 10. 1145/12.34.", None, "10.1145/12.34"),
        ("DOI: 10 . 1145 / 12 . 34. arXiv: 2108 . 07732 [cs.PL].", "2108.07732", "10.1145/12.34"),
        ("DOI10.1145/12.34", None, "10.1145/12.34"),
        ("<https://doi.org/10.1145/12.34>", None, "10.1145/12.34"),
        ("https://doi.org/10.1145%2F12.34", None, "10.1145/12.34"),
        ("https://doi.org/10.1101/2020.12.01.406215v2", None, "10.1101/2020.12.01.406215"),
        ("https://example.org/10.3389/fnins.2020.00001/full", None, "10.3389/fnins.2020.00001"),
        ("https://example.org/gates, doi:10.1000/a#b", None, "10.1000/a#b"),
        (r"doi:10.1007/978-3-319-10590-1{\_}53", None, "10.1007/978-3-319-10590-1_53"),
    ],
)
def test_identifiers(text, arxiv_id, doi):
    entry = parse_entry(text)
    assert (entry.arxiv_id, entry.doi) == (arxiv_id, doi)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("arXiv:1706.03762v5 [cs.CL] 6 Dec 2017", ArxivId("1706.03762", 5)),
        ("arXiv:math.GT/0309136v1 8 Sep 2003", ArxivId("math/0309136", 1)),
        ("arXiv:1706.03762 [cs.CL] 6 Dec 2017", None),
        ("arXiv:1706.03762v5, 2017", None),
    ],
)
def test_a_stamp_has_a_version_and_a_date(text, found):
    assert stamped_arxiv_id(text) == found


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("We therefore hypothesise that depth may matter.", "believed"),
        ("This suggests a simpler cause.", "believed"),
        ("Gates could help elsewhere.", "speculated"),
        ("We could not train it in May 2019.", None),
        ("We may write the sum as a product.", None),
    ],
)
def test_hedges(sentence, kind):
    assert hedge_kind(sentence) == kind
