"""The language of an HTTP request, and of the board that it opens."""

from starlette.requests import HTTPConnection

from companion.locale import Translator, languages, translator

LANGUAGE_COOKIE = "frontline_lang"


def words_for(connection: HTTPConnection) -> Translator:
    """The language in the address, else the one chosen earlier, else the browser's."""
    preferred = connection.headers.get("accept-language", "").split(",")[0].split(";")[0]
    return translator(
        connection.query_params.get("lang")
        or connection.cookies.get(LANGUAGE_COOKIE)
        or preferred.strip()
    )


def board_settings(table_id: str, tr: Translator) -> dict[str, object]:
    """What a page hands to the board. With no table it is the referee's whole app."""
    names = {code: translator(code).name for code in languages()}
    return {"table": table_id, "language": tr.language, "languages": names}
