"""HTML templates, in which every value is escaped."""

import re

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from nettopo.course.catalogue import PACKAGE
from nettopo.output.manifest import clock


def script(*modules: str) -> Markup:
    """One after another, without their imports: a page on disk may not load modules. So no two may share a name."""
    sources = ((PACKAGE / f"{name}.js").read_text(encoding="utf-8") for name in modules)
    return Markup(re.sub(r"(?m)^import [^;]+;\n|^export ", "", "\n".join(sources)))


def template(name: str) -> Template:
    """By its path in the package."""
    loader = FileSystemLoader(PACKAGE)
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.filters["clock"] = clock
    pages.globals["script"] = script
    return pages.get_template(name)
