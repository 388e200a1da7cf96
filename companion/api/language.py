"""The language of an HTTP request."""

from starlette.requests import HTTPConnection

from companion.locale import Translator, translator


def words_for(connection: HTTPConnection) -> Translator:
    """The language in the address, else the one chosen earlier, else the browser's."""
    preferred = connection.headers.get("accept-language", "").split(",")[0].split(";")[0]
    return translator(
        connection.query_params.get("lang")
        or connection.cookies.get("frontline_lang")
        or preferred.strip()
    )
