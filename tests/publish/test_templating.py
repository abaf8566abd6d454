"""The templates' own compiler gives what Jinja's would."""

import pytest
from jinja2 import Environment, TemplateSyntaxError
from markupsafe import Markup

from pbnkit.publish.markup import drawings, each
from pbnkit.publish.templating import _JINJA

MACRO = '{% macro cell(text, kind="<plain>") %}<td class="{{ kind }}">{{ text }}</td>{% endmacro %}'


@pytest.mark.parametrize("text", ["<b>&\"'", Markup("<b>♥</b>"), "", 7, None])
@pytest.mark.parametrize(
    "source",
    [
        "{{ text }}",
        MACRO + "{{ cell(text) }}{{ cell(cell(text), text) }}",
        "{% for word in [text, text, 1] %}{{ loop.changed(word) }}{{ (word ~ '<').upper() }}{% endfor %}",
        "{{ (text|string).join('ab').split('a')[1] }}{{ (text or '<').__class__.__name__ }}",
    ],
)
def test_values_come_out_as_in_plain_jinja(source, text):
    due = Environment(autoescape=True).from_string(source).render(text=text)
    assert _JINJA.from_string(source).render(text=text) == due


@pytest.mark.parametrize(
    "call", ["{{ cell(text=1) }}", "{{ cell(*[1]) }}", "{% call cell(1) %}{% endcall %}"]
)
def test_a_call_that_would_lose_an_argument_is_refused(call):
    with pytest.raises(TemplateSyntaxError, match="by position"):
        _JINJA.from_string(MACRO + call)


def test_only_so_many_drawings_are_remembered():
    cell = _JINJA.from_string(MACRO).module.cell
    assert each(range(10_000), cell, "a") == "".join(f'<td class="a">{n}</td>' for n in range(10_000))
    assert len(drawings(cell, "a")) < 5000
