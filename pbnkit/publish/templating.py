"""Jinja, set up for the files in `templates/`. Every value is escaped.

A template's line breaks and indentation are only for its reader: none reaches the page, where some
would show. A line break that is meant is written `{{ "\\n" }}`.
"""

import re
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup, escape

from pbnkit.model.version import VERSION
from pbnkit.publish.markup import Macro, drawn, each

Attributes = tuple[tuple[str, Hashable], ...]

_RED_HEART, _RED_DIAMOND = '<span class="red">♥</span>', '<span class="red">♦</span>'
_LINE_BREAK = re.compile(r"\n *")


def page(template: str, **values: object) -> Iterator[str]:
    """A piece at a time, so that a long page is never held whole."""
    return map(str, _JINJA.get_template(template).generate(values))


@cache
def macro(template: str, name: str) -> Macro:
    found: Macro = getattr(_JINJA.get_template(template).module, name)
    return found


@lru_cache(maxsize=4096)
def _suited(text: str) -> Markup:
    """Text with its hearts and diamonds red."""
    return Markup(str(escape(text)).replace("♥", _RED_HEART).replace("♦", _RED_DIAMOND))


@lru_cache(maxsize=256)
def _in_tag(attributes: Attributes) -> Markup:
    """Those whose value is None are left out."""
    return Markup(_JINJA.call_filter("xmlattr", dict(attributes)))


def _source(path: str) -> Markup:
    """One of our own style sheets or scripts, as it stands."""
    return Markup(files(__package__).joinpath(path).read_text("utf-8"))


class _WithoutLineBreaks(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            yield token._replace(value=_LINE_BREAK.sub("", token.value)) if token.type == "data" else token


class _Compiler(CodeGenerator):
    """Writes plain Python, where Jinja would make look-ups and copies for every value of every board."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from pbnkit.publish.markup import as_macro, escaped as escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """`a.b` never means `a["b"]`."""
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if node.kwargs or node.dyn_args or node.dyn_kwargs or forward_caller:
            self.fail("a call takes only arguments by position", node.lineno)
        self.visit(node.node, frame)
        self.visit(nodes.Tuple(node.args, "load"), frame)

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write(f"as_macro(macro, (missing,) * {len(macro_ref.node.args)})")


_JINJA = Environment(
    loader=PackageLoader("pbnkit.publish"),
    autoescape=True,
    undefined=StrictUndefined,
    extensions=[_WithoutLineBreaks],
    auto_reload=False,
)
_JINJA.code_generator_class = _Compiler
_JINJA.filters.update(suited=_suited, drawn=drawn, each=each, in_tag=_in_tag, lines="\n".join, source=_source)
_JINJA.globals.update(VERSION=VERSION, enumerate=enumerate, zip=zip)
