"""What a server allows of requests, beside what its store keeps."""

from dataclasses import dataclass

from creator_store.limits import Limits


@dataclass(frozen=True)
class ServerLimits(Limits):
    """Each process counts these for itself."""

    max_requests_per_minute: int = 24_000
    max_body_bytes: int = 2 * 1024 * 1024
    max_waiting: int = 16_000
    max_waiting_threads: int = 400
