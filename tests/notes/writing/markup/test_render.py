from html import unescape
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.writing.markup import Placeholder, TextTooLong, fill, placeholders, render, segments

PIECES = [
    *(
        "$",
        "$$",
        "\\",
        r"\(",
        r"\)",
        r"\[",
        r"\]",
        "`",
        "```",
        "~~~",
        "[[",
        "]]",
        "[",
        "]",
        "(",
        ")",
        "|",
        "!",
        "*",
        "_",
    ),
    *(
        "\n",
        "\n\n",
        "\r\n",
        " ",
        "    ",
        "\t",
        "> ",
        "- ",
        "1. ",
        "# ",
        "---",
        "[ ] ",
        "x",
        "5",
        "é",
        "&",
        '"',
        "<",
        ">",
    ),
    *("%%", "==", "[^1]", "[^1]: ", "^[", "> [!tip]- "),
    *("<script>", "<img src=x onerror=y>", "javascript:z", "http://a.example/", "\ufdd0", "\ufdd1", "\x02", "&#xfdd0;"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def elements(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def assert_nothing_runs(html):
    for tag, attributes in elements(html):
        assert tag not in ("script", "iframe", "style", "object", "svg", "form", "img")
        assert not [name for name in attributes if name.startswith("on") or name == "style"]
        assert not (attributes.get("href") or "").strip().lower().startswith(("javascript:", "data:"))


@pytest.mark.parametrize(
    ("source", "formulas"),
    [
        ("A run cost $700 and a sweep $20, for $k=3$ seeds.", ["k=3"]),
        ("between $5-$10", []),
        (r"\$x\$", []),
        ("cost ($) against fee ($)", []),
        ("5 $ here and 6 $ there", []),
        ("$5 now\n\nand 6$ later", []),
        ("- $5 now\n- 6$ later", []),
        ("It costs $5, see `$x$`", []),
        ("$a_i * b_j$ and $c_k * d$", ["a_i * b_j", "c_k * d"]),
        ("$a<b$ and $c>d$", ["a<b", "c>d"]),
        ("$a$$b$", ["a", "b"]),
        ("$2n$ and $ x^2 $ and $`y`$", ["2n", "x^2", "y"]),
        (r"$\text{if $x$ holds}$ and $\$5$", [r"\text{if $x$ holds}", r"\$5"]),
        (r"\(x^2\)", ["x^2"]),
        ("`$x$` and ``a ` $y$``", []),
        ("```\n$x$\n```", []),
        ("text\n\n    $x$\n\n$y$", ["y"]),
        ("- a\n\n    $x$", ["x"]),
        ("> ~~~\n> $x$\n> ~~~\n$y$", ["y"]),
        ("[a](https://a.example/$x$)", []),
    ],
)
def test_inline_maths(source, formulas):
    rendered = render(source)
    assert [(formula.tex, formula.display) for formula in rendered.formulas] == [(tex, False) for tex in formulas]
    assert "<em>" not in rendered.html


@pytest.mark.parametrize(
    ("source", "tex"),
    [
        (r"\[x^2\]", "x^2"),
        (r"$$S=\{u\},\ \begin{matrix}1\\0\end{matrix}$$", r"S=\{u\},\ \begin{matrix}1\\0\end{matrix}"),
        ("$$\na\n- b\n\n+ c &amp; d\n$$", "a\n- b\n\n+ c &amp; d"),
        ("$$\n\n    a = b\n\n$$", "a = b"),
        ("> $$\n> a\n> $$", "a"),
        ("\\[a \\\\[2pt] b\\]", r"a \\[2pt] b"),
        ("```math\na_1\n```", "a_1"),
        (r"\begin{align*}a&=b\\c&=d\end{align*}", r"\begin{align*}a&=b\\c&=d\end{align*}"),
        ("It costs $$ a lot.\n\n$$x$$", "x"),
    ],
)
def test_displayed_maths_arrives_byte_for_byte(source, tex):
    rendered = render(source)
    assert [(formula.tex, formula.display) for formula in rendered.formulas] == [(tex, True)]
    assert f"data-display>{tex}</span>" in unescape(rendered.html)


def test_a_numbered_equation_between_lines_of_prose():
    rendered = render("Above\n$$m = s_1 - s_2 \\tag{7}$$\nbelow")
    assert rendered.formulas[0].line == 2
    assert rendered.html == (
        '<p>Above\n<span class="math" data-display id="eq-7">m = s_1 - s_2 \\tag{7}</span>\nbelow</p>'
    )


def test_bars_in_maths_and_links_split_no_cell():
    rendered = render("Results:\n| a | b | c |\n|---|--:|---|\n| $P(y|x)$ | $\\|w\\|_2$ | [[A|b]] |")
    assert [formula.tex for formula in rendered.formulas] == ["P(y|x)", r"\|w\|_2"]
    assert rendered.html.count("<td") == 3
    assert rendered.html.startswith("<p>Results:</p><table>")


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("Prose\n- a\n  - b\n- c", "<p>Prose</p><ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("- a\n    - b\n\t- c", "<ul><li>a<ul><li>b</li><li>c</li></ul></li></ul>"),
        ("1. a\n  - b\n2. c", "<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>"),
        ("  - a\n  - b", "<ul><li>a</li><li>b</li></ul>"),
        ("3) a\n\n4) b\n\nend", '<ol start="3"><li><p>a</p></li><li><p>b</p></li></ol><p>end</p>'),
        ("- a\n1. b", "<ul><li>a</li></ul><ol><li>b</li></ol>"),
        ("out in\n2017. Then", "<p>out in<br>\n2017. Then</p>"),
        ("# H\n- a\n## I", "<h1>H</h1><ul><li>a</li></ul><h2>I</h2>"),
        ("> - a\n> - b", "<blockquote><ul><li>a</li><li>b</li></ul></blockquote>"),
        ("* * *", "<hr>"),
        ("#1 on the board", "<p>#1 on the board</p>"),
        ("~~no~~ H<sub>2</sub>O <eos>", "<p><del>no</del> H<sub>2</sub>O &lt;eos&gt;</p>"),
        (
            "a\n```Python\nx<1\n\n\ty\n```\nb",
            '<p>a</p><pre><code class="language-python">x&lt;1\n\n\ty</code></pre><p>b</p>',
        ),
        ("- a\n  ```\n  [[x]]\n  ```\n- b", "<ul><li>a<pre><code>[[x]]</code></pre></li><li>b</li></ul>"),
        ("```\nnever closed", "<pre><code>never closed</code></pre>"),
        ("in [0, 1) and [[1,2],[3,4]]", "<p>in [0, 1) and [[1,2],[3,4]]</p>"),
    ],
)
def test_blocks_read_as_on_github(source, html):
    assert render(source).html == html


def test_task_lists():
    boxes = [attributes for tag, attributes in elements(render("- [x] read\n- [ ] rebuild").html) if tag == "input"]
    assert [("checked" in box, "disabled" in box, box["type"]) for box in boxes] == [
        (True, True, "checkbox"),
        (False, True, "checkbox"),
    ]


def test_a_bare_address_becomes_a_link_without_its_punctuation():
    html = render("(see https://a.example/x_(y)_z?a=1&b=2).").html
    assert elements(html)[1][1]["href"] == "https://a.example/x_(y)_z?a=1&b=2"


def test_only_attachments_load_as_images():
    own = "/attachments/00000000-0000-4000-8000-000000000000/"
    found = elements(render(f"![a](https://a.example/x.png) ![b](//a.example/x) ![c]({own})").html)
    assert [attributes["src"] for tag, attributes in found if tag == "img"] == [own]
    assert found[1][1]["href"] == "https://a.example/x.png"


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[x](javascript:alert(1)) ![x](JavaScript:alert(1)) [y](java&#115;cript:alert(1))",
        "$</span><script>x</script>$",
        '[[a" onclick="x|<script>]]',
        '[x](a "$" onclick="y$")',
        '```"><script>\nx\n```',
    ],
)
def test_nothing_runs(source):
    assert_nothing_runs(render(source).html)


def test_links_come_with_their_sentence():
    rendered = render("First. As Lee et al. say, **[[Gated  units|gates]]** help $x$. Last `[[no]]`\n\n![[table:7]]")
    assert [(link.target, link.label, link.sentence, link.embed) for link in rendered.links] == [
        ("Gated units", "gates", "As Lee et al. say, gates help $x$.", False),
        ("table:7", "", "[[|table:7]]", True),
    ]
    assert rendered.plain.strip() == "First. As Lee et al. say, gates help $x$. Last [[no]]"


def test_placeholders_are_filled_and_cannot_be_forged():
    html = render('[[Q&A "x"]] [[b|c]] <span class="embed" data-target="z">z</span>').html
    assert placeholders(html) == [Placeholder('Q&A "x"'), Placeholder("b", "c")]
    filled = fill(html, lambda placeholder: "<a>found</a>" if placeholder.target == "b" else None)
    assert "<a>found</a>" in filled
    assert placeholders(filled) == [Placeholder('Q&A "x"')]


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("x" * 500_001, "500,000"),
        (">" * 101, "100"),
        ("- " * 101 + "x", "100"),
        ("[" * 101 + "x" + "]" * 102 + " ", "100"),
    ],
    ids=["long", "quotes", "lists", "brackets"],
)
def test_limits_are_named(source, limit):
    with pytest.raises(TextTooLong, match=limit):
        render(source.replace("[", "[ "))


def test_the_deepest_allowed_text_renders():
    assert render("> " * 100 + "x").html.count("<blockquote>") == 100
    assert render("".join("  " * depth + "- x\n" for depth in range(100))).html.count("<ul>") == 100


@given(texts)
def test_segments_cover_the_source(source):
    spans = segments(source)
    assert "".join(source[span.start : span.end] for span in spans) == source
    assert all(span.line == source.count("\n", 0, span.start) + 1 for span in spans)


@given(texts)
def test_any_text_renders_safely(source):
    html = render(source).html
    assert_nothing_runs(html)
    assert not set(html) & set("\ufdd0\ufdd1\ufdd2\ufdd3\x02")


@pytest.mark.parametrize(("join", "breaks"), [("\nand", 0), (",\nBERT", 0), ("  \nand", 1), ("\nAnother", 1)])
def test_a_line_that_an_editor_wrapped_flows_on(join, breaks):
    html = render(f"A sentence that is long enough to reach the margin of an editor's window{join} ends here.").html
    assert html.count("<br>") == breaks
