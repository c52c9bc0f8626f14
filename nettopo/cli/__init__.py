"""The `nettopo` command."""

from nettopo.errors import NettopoError, one_line_errors


def main(argv: list[str] | None = None) -> None:
    with one_line_errors():
        from nettopo.cli.options import parser  # here, so that Ctrl-C during the imports gets one line too

        arguments = parser().parse_args(argv)
        try:
            arguments.run(arguments)
        except ModuleNotFoundError as error:
            missing = error.name
            raise NettopoError(
                f"this command needs {missing}, which is not installed; run: pip install {missing}"
            ) from error
