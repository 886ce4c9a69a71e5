"""The routes. Nothing that a visitor sends is stored or logged, and no address in it is fetched."""

from collections.abc import Callable
from datetime import UTC, datetime
from traceback import extract_tb

import structlog
from flask import Flask, Response, g, request
from flask_limiter import Limiter
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound

from bot.domain.evidence import Language
from bot.page import limits
from bot.page.paste import MAX_BYTES, MAX_TITLE, InMemory, Paste, Unusable
from bot.page.reading import Reading, read
from bot.page.site import Site
from bot.page.words import TEMPLATES, words

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}

log = structlog.get_logger()


def create_app(find: Callable[[str], Site | None], *, is_public: bool) -> Flask:
    """`find` takes the path: OWNER/NAME, or nothing at the root. Rates are limited on a public page."""
    app = Flask(__name__)
    app.request_class = InMemory
    app.config.update(MAX_CONTENT_LENGTH=MAX_BYTES, MAX_FORM_MEMORY_SIZE=MAX_BYTES, MAX_FORM_PARTS=8)
    limiter = Limiter(limits.visitor, app=app, storage_uri="memory://")
    capacity = limits.Capacity(limits.REST if is_public else 0)

    @app.route("/", methods=["GET", "POST"])
    @app.route("/<owner>/<name>", methods=["GET", "POST"], strict_slashes=False)
    @limiter.limit(limits.VIEWS_OF_A_VISITOR, exempt_when=lambda: not is_public)
    @limiter.limit(limits.PASTES_OF_A_VISITOR, methods=["POST"], exempt_when=lambda: not is_public)
    def page(owner: str = "", name: str = "") -> Response:
        with capacity.seat(limits.visitor()):
            g.site = site = find(f"{owner}/{name}".strip("/"))
            if not site:
                raise NotFound
            if request.method != "POST":
                return _render()
            request.files  # noqa: B018 - a slow upload must not hold the turn
            with capacity.turn():
                return _answer(site)

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        response = _render(problem=error.code, status=error.code or 500)
        response.headers.extend(it for it in error.get_headers() if it[0] != "Content-Type")
        return response

    @app.errorhandler(Exception)
    def fail(error: Exception) -> Response:
        """Flask would log the exception's message, which may quote the paste."""
        at = extract_tb(error.__traceback__)[-1]
        log.error("the page failed", exception=type(error).__name__, at=f"{at.filename}:{at.lineno}")
        return refuse(InternalServerError())

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app


def _answer(site: Site) -> Response:
    typed = Paste.typed(request)
    try:
        reading = read(typed.with_file(request), site, _language(), datetime.now(UTC))
    except Unusable as error:
        return _render(typed.redacted(), problem=error.why, status=400)
    return _render(reading.paste, reading)


def _language() -> Language:
    """The visitor's choice, else their browser's, else the repository's."""
    usual = g.site.settings.language if g.get("site") else "en"
    accepted = (it[:2].lower() for it in request.accept_languages.values())
    wanted = next((it for it in (request.args.get("lang"), *accepted) if it in ("en", "zh")), usual)
    return "zh" if wanted == "zh" else "en"


def _render(
    paste: Paste | None = None, reading: Reading | None = None, problem: object = None, status: int = 200
) -> Response:
    language = _language()
    html = TEMPLATES.get_template("page.html").render(
        say=words(language),
        language=language,
        site=g.get("site"),
        paste=paste or Paste(),
        reading=reading,
        problem=problem,
        max_bytes=MAX_BYTES,
        max_title=MAX_TITLE,
        static=f"{request.script_root}/static",
    )
    return Response(html.encode(errors="replace"), status, {"Cache-Control": "no-store"}, "text/html")
