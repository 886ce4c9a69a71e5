"""What /metrics shows. Counters belong to this instance; the queue's gauges describe the shared store."""

from collections.abc import Iterable

from prometheus_client import Counter, Gauge, Histogram

from bot.service.jobs.job import QUEUES
from bot.service.jobs.queue import STATES, Depth

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 3600)

DELIVERIES = Counter("issue_medic_deliveries", "Webhook deliveries, by the answer's status.", ["status"])
DELIVERY_SECONDS = Histogram("issue_medic_delivery_seconds", "Time to answer a delivery.", buckets=_BUCKETS)
OUTCOMES = Counter("issue_medic_job_outcomes", "Runs of jobs, by how they ended.", ["kind", "outcome"])
JOB_SECONDS = Histogram(
    "issue_medic_job_latency_seconds", "Time from storing a job to finishing it.", ["kind"], buckets=_BUCKETS
)
CONSULTATIONS = Counter("issue_medic_llm_consultations", "Questions for the model, by outcome.", ["outcome"])
TOKENS = Counter("issue_medic_llm_tokens", "Tokens that the endpoint reports to have used.")
QUEUE_DEPTH = Gauge("issue_medic_queue_depth", "Unfinished jobs.", ["queue", "state"])
QUEUE_AGE = Gauge("issue_medic_queue_age_seconds", "Age of the oldest unfinished run.", ["queue", "state"])
FAILED_JOBS = Gauge("issue_medic_failed_jobs", "Permanent failures, as `issue-medic jobs` lists them.")
STORE_UP = Gauge("issue_medic_store_up", "Whether the store answered this scrape.")
API_REMAINING = Gauge(
    "issue_medic_api_rate_limit_remaining", "API calls left, as last seen.", ["installation"]
)


def show_depths(depths: Iterable[Depth]) -> None:
    found = {(depth.queue, depth.state): depth for depth in depths}
    for queue in QUEUES:
        for state in STATES.values():
            depth = found.get((queue.name, state), Depth(queue.name, state, 0, 0))
            QUEUE_DEPTH.labels(queue.name, state).set(depth.jobs)
            QUEUE_AGE.labels(queue.name, state).set(depth.oldest_seconds)
