"""Judge templates that a student has written."""

from typing import Any

from .task import Notebook
from .values import kind


def judge_templates(templates: Any, notebook: Notebook) -> str | None:
    if not isinstance(templates, list | tuple) or not all(isinstance(t, str) for t in templates):
        return f'It is {kind(templates)}. Give a list, as in ["This is {{}}.", "I like {{}}."].'
    for template in templates:
        if template.count("{}") > 1:
            return f"{template!r} has more than one {{}}. Is a comma missing between two templates?"
        if "{}" in template and set("{}") & set(template.replace("{}", "")):
            return f"{template!r} has a curly bracket too many."
        if "{}" not in template:
            return (
                f"Where does the word go in {template!r}? Mark it with {{}}, with nothing inside."
            )
    if len(set(templates)) < len(templates):
        return "One template is there twice. Make them all different."
    if not 3 <= len(templates) <= 20:
        return f"You have {len(templates)} templates. Write at least three, and not too many more."
    return None
