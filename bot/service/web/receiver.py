"""The three routes. A delivery gets its 202 only once its job is committed; no work is done in a request."""

from dataclasses import replace
from functools import partial

import sqlalchemy as sa
import structlog
from flask import Flask, Response, jsonify, request
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from werkzeug.exceptions import BadRequest, HTTPException, RequestEntityTooLarge, Unauthorized

from bot.domain.errors import InputError
from bot.service import metrics
from bot.service.db.deadline import StoreUnavailable
from bot.service.jobs import failures, following
from bot.service.jobs.context import Service
from bot.service.jobs.queue import Backlog
from bot.service.jobs.workers import Workers
from bot.service.web import webhook
from bot.service.web.routing import Delivery, route

log = structlog.get_logger()


def create_app(service: Service, workers: Workers) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = webhook.MAX_PAYLOAD_BYTES + 1

    @app.post("/webhook")
    def receive() -> tuple[Response, int]:
        delivery_id = request.headers.get("X-GitHub-Delivery", "")[:64]
        with metrics.DELIVERY_SECONDS.time():
            status, message = _answer(service, delivery_id)
        metrics.DELIVERIES.labels(status).inc()
        write = log.info if status < 400 else log.warning
        event = request.headers.get("X-GitHub-Event", "")[:64]
        write("delivery", delivery=delivery_id, github_event=event, status=status, message=message)
        return jsonify(message=message), status

    @app.get("/healthz")
    def health() -> tuple[Response, int]:
        report = {"store": "ok", "workers": workers.trouble() or "ok"}
        try:
            service.guard.probe()
        except StoreUnavailable:
            report["store"] = "unavailable"
        return jsonify(report), 200 if set(report.values()) == {"ok"} else 503

    @app.get("/metrics")
    def scrape() -> Response:
        try:
            service.guard.commit(lambda connection: metrics.FAILED_JOBS.set(failures.count(connection)))
            metrics.show_depths(service.backlog.depths())  # not in the deliveries' line: it can be long
            metrics.STORE_UP.set(1)
        except (StoreUnavailable, sa.exc.SQLAlchemyError):
            metrics.STORE_UP.set(0)
        for account, remaining in service.forge.budget().items():
            metrics.API_REMAINING.labels(account).set(remaining)
        return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)

    @app.errorhandler(HTTPException)
    def as_json(error: HTTPException) -> tuple[Response, int]:
        return jsonify(message=error.description), error.code or 500

    return app


def _answer(service: Service, delivery_id: str) -> tuple[int, str]:
    try:
        body = _signed_body(service.config.github_webhook_secret.get_secret_value())
        event = request.headers.get("X-GitHub-Event")
        if not event:
            raise BadRequest("the X-GitHub-Event header is missing")
        payload = webhook.read_payload(body, request.mimetype)
        delivery = route(event, payload, delivery_id, service.forge.credentials)
        if delivery.jobs or delivery.source or delivery.unhooked:
            service.guard.commit(partial(_store, delivery, service.backlog))
    except RequestEntityTooLarge:
        return 413, f"the payload is larger than {webhook.MAX_PAYLOAD_BYTES} bytes"
    except HTTPException as error:
        return error.code or 400, str(error.description)
    except InputError as error:
        return 400, str(error)
    except StoreUnavailable as error:
        log.error("store unavailable", delivery=delivery_id, reason=str(error))
        return 503, "the store is unavailable: deliver this again"
    return (202, "queued") if delivery.jobs or delivery.unhooked else (200, "nothing to do")


def _signed_body(secret: str) -> bytes:
    if (request.content_length or 0) > webhook.MAX_PAYLOAD_BYTES:
        raise RequestEntityTooLarge
    claimed = request.headers.get("X-Hub-Signature-256")
    if not claimed:
        raise Unauthorized("the X-Hub-Signature-256 header is missing: give the webhook a secret")
    body = request.get_data(cache=False)
    if len(body) > webhook.MAX_PAYLOAD_BYTES:  # a chunked body, which was cut one byte past the limit
        raise RequestEntityTooLarge
    if not webhook.is_signed(secret, body, claimed):
        raise Unauthorized("the signature does not match GITHUB_WEBHOOK_SECRET")
    return body


def _store(delivery: Delivery, backlog: Backlog, connection: sa.Connection) -> None:
    jobs = list(delivery.jobs)
    if delivery.unhooked:
        jobs += following.stop(connection, delivery.unhooked)
    elif delivery.source and following.note_heard(connection, delivery.source):
        jobs.append(replace(delivery.source, kind="recover"))
    for job in jobs:
        backlog.enqueue(connection, job)
