"""The quicker Jinja escapes users' text exactly as the plain one does."""

import jinja2
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup, escape

from tests.harness import files_under
from turnpost.site import theme
from turnpost.site.quick_jinja import QuickEnvironment
from turnpost.store.zine import Zine

TEMPLATE = """{% macro bold(v) %}<b>{{ v }}</b>{% endmacro %}
{{ value }} {{ bold(value) }} {{ value ~ "<" }} {{ [value, "&"]|join("<br>"|safe) }}
{% set kept %}{{ value }}{% endset %}{{ kept }} {{ value|e }}
{% filter upper %}{{ value }}{% endfilter %}
{% autoescape false %}{{ value }}{% endautoescape %}"""
QUICK, PLAIN = (
    kind(autoescape=True).from_string(TEMPLATE) for kind in (QuickEnvironment, jinja2.Environment)
)
texts = st.text("&<>'\"a é\n{}")


class Name(str):
    """It is no plain string, and so has no short cut."""


@given(texts | texts.map(Markup) | texts.map(Name) | st.integers() | st.none() | st.lists(texts))
def test_any_value_is_printed_the_same(value):
    assert QUICK.render(value=value) == PLAIN.render(value=value)


def test_the_short_cut_is_in_use():
    assert QUICK.root_render_func.__globals__["escape"] is QuickEnvironment.printed


def test_a_whole_site_is_the_same(gm, tmp_path, monkeypatch):
    for rules in ("fragments", "mansion", "frag"):
        game = gm.new(rules, rules, ("O'Heron", "Wren & Co"))
        game.start(*[("<b>Bold</b> & 'quoted'", 1974)] * (rules == "fragments"))
        game.send("O'Heron", 'press: <script>alert("hello")</script>')
        game.turn()
    gm("build", "--out", tmp_path / "quick")
    monkeypatch.setattr(QuickEnvironment, "code_generator_class", jinja2.compiler.CodeGenerator)
    gm("build", "--out", tmp_path / "plain")
    page = theme.Theme(Zine(gm.root))._jinja.get_template("turn.html")
    assert page.root_render_func.__globals__["escape"] is escape
    assert files_under(tmp_path / "quick") == files_under(tmp_path / "plain")
