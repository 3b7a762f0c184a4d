"""The data page's HTTP routes. A request carries all that it needs, and nothing of it is kept."""

import json
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from lsq_core.errors import InputError
from lsq_core.tables.source import check_size
from lsq_core.tables.workbook import ZIP_SIGNATURE
from lsq_ui import data_jobs
from lsq_ui.catalogue import LANGUAGES, texts_in
from lsq_ui.server import workers

BYTES = "application/octet-stream"
LIGHT_BYTES = 16 * 1024
LIGHT_SAMPLES = 1000
"""Jobs up to these sizes take less time than starting a worker would."""


def _do(job: data_jobs.Job, file: IO[bytes], options: dict[str, Any], language: str) -> bytes:
    file.seek(0)
    body = file.read()
    samples = str(options.get("m", 0))
    few_samples = samples.isdecimal() and int(samples) <= LIGHT_SAMPLES
    # A workbook's size says little about its weight.
    if len(body) <= LIGHT_BYTES and few_samples and not body.startswith(ZIP_SIGNATURE):
        return job(body, options, language)
    return workers.run(job, body, options, language)


async def _answer(job: data_jobs.Job, growth: int, request: Request) -> Response:
    """The body may be `growth` times the limit for a file."""
    language = request.query_params.get("lang", "")
    # No other site can make a browser send this type without asking first.
    if language not in LANGUAGES or request.headers.get("Content-Type") != BYTES:
        return Response(status_code=400)
    try:
        options = dict(json.loads(request.query_params.get("options", "{}")))
    except (ValueError, TypeError):
        return Response(status_code=400)
    try:
        with SpooledTemporaryFile(max_size=2**20) as file:
            async for chunk in request.stream():
                file.write(chunk)
                check_size(file.tell() // growth)
            answer = await run_in_threadpool(_do, job, file, options, language)
    except InputError as error:
        # Refusing a table is an ordinary answer, not a failure of the request.
        return JSONResponse({"error": texts_in(language).error(error)})
    except ClientDisconnect:
        return Response(status_code=400)
    return Response(answer, media_type=BYTES, headers={"Cache-Control": "no-store"})


ROUTES = (
    Route("/data/read", partial(_answer, data_jobs.read, 1), methods=["POST"]),
    Route("/data/generate", partial(_answer, data_jobs.generated, 1), methods=["POST"]),
    # The values of a workbook take more room as text.
    Route("/data/download", partial(_answer, data_jobs.download, 3), methods=["POST"]),
)
