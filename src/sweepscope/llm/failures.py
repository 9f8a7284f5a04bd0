"""Says why a request failed, and whether waiting or asking another way may cure it."""

import re
from typing import Any

from pydantic_ai import exceptions

from sweepscope.errors import ModelError
from sweepscope.llm.endpoint import OWN_SERVER_KEY, Endpoint

LONGEST_ERROR = 400
NO_IMAGES = re.compile(
    r"(?=.*(image|vision|multimodal))(?=.*(support|unknown variant|not a multimodal))", re.I | re.S
)


class PassingError(ModelError):
    """A failure that waiting may cure."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RejectedError(ModelError):
    """The server does not take the request in this form, or at this path."""

    def __init__(self, message: str, not_found: bool) -> None:
        super().__init__(message)
        self.not_found = not_found


def explained(endpoint: Endpoint, error: Exception, with_image: bool) -> ModelError:
    words = _words(getattr(error, "body", None)) or str(error)
    said = " ".join(endpoint.scrub(words).split())[:LONGEST_ERROR]
    status = getattr(error, "status_code", None)
    rejected = isinstance(error, exceptions.ModelRequestRejectedError | exceptions.UserError) or (
        status is not None and status < 500 and status not in (408, 409, 429)
    )

    def told(cause: str, fix: str = "") -> str:
        return f"{endpoint.model} {cause} ({said}). {fix}".strip()

    if isinstance(error, exceptions.ModelRequestTimeout | exceptions.ModelTimeoutError):
        return PassingError(told(f"did not answer within {endpoint.timeout:g} s", "Raise timeout."))
    if isinstance(error, exceptions.ModelConnectionError):
        return PassingError(told(f"could not be reached at {endpoint.server or 'its provider'}"))
    if status == 402 or isinstance(error, exceptions.ModelQuotaExceededError):
        return ModelError(told("is out of credit or past its quota"))
    if status in (401, 403):
        fix = "" if endpoint.hosted else f"The key for a base_url is read from {OWN_SERVER_KEY}."
        return ModelError(told("did not accept the key", fix))
    if isinstance(error, exceptions.ModelContextWindowExceededError):
        return ModelError(told("has too small a context for the prompt"))
    # llama-server says this with a 500.
    if with_image and (rejected or status == 500) and NO_IMAGES.match(said):
        return ModelError(told("takes no images", "Pass vision=False (--no-vision)."))
    answered = f"answered with HTTP {status}" if status else "failed"
    if rejected:
        return RejectedError(told(answered), status in (404, 405))
    cause = "is past its rate limit" if status == 429 else answered
    return PassingError(told(cause), getattr(error, "retry_after", None))


def _words(body: Any) -> str:
    """The sentence inside an error's JSON."""
    match body:
        case str():
            return body
        case list():
            return "; ".join(map(_words, body))
        case dict():
            parts = (_words(body.get(key)) for key in ("error", "message", "detail", "msg"))
            return ": ".join(filter(None, parts))
    return ""
