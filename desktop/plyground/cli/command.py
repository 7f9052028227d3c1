"""Makes a command of a function, with its groups of options and its `--json` flag."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Any

import typer

from plyground.cli.options import Json, OptionGroup
from plyground.cli.output import Report

_JSON = Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=Json)


def add_command(app: typer.Typer, function: Callable[..., Any]) -> None:
    """Adds `function` to `app`. If it returns a `Report`, the command gets `--json` too."""
    groups, parameters = {}, list[Parameter]()
    for name, own in signature(function).parameters.items():
        if isinstance(group := getattr(own.annotation, "__metadata__", [None])[0], OptionGroup):
            groups[name] = group.build
            parameters += signature(group.build).parameters.values()
        else:
            parameters.append(own)
    if has_report := signature(function).return_annotation is Report:
        parameters.append(_JSON)
    parameters.sort(key=lambda each: (each.default is not each.empty, each.name == _JSON.name))

    def run(**values: Any) -> object:
        for name, build in groups.items():
            values[name] = build(**{key: values.pop(key) for key in signature(build).parameters})
        as_json = has_report and values.pop(_JSON.name)
        answer = function(**values)
        return answer.print(as_json) if has_report else answer

    # Typer reads a command's options from its signature.
    vars(run)["__signature__"] = Signature([p.replace(kind=p.KEYWORD_ONLY) for p in parameters])
    app.command(function.__name__.strip("_").replace("_", "-"), help=function.__doc__)(run)


def subcommands(help: str, *functions: Callable[..., Any]) -> typer.Typer:
    """A command, such as `library`, that has these functions as commands of its own."""
    app = typer.Typer(help=help)
    for function in functions:
        add_command(app, function)
    return app
