"""The route behind the button that downloads the offline file."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from lsq_core import InputError
from lsq_core.limits import MAX_FILE_BYTES
from lsq_ui.catalogue import texts_in
from lsq_ui.offline import offline_file
from lsq_ui.server.copies import copy_of


async def _download(request: Request) -> Response:
    if int(request.headers.get("Content-Length", MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
        return Response(status_code=413)
    try:
        texts = texts_in(request.query_params["lang"])
        try:
            data = copy_of(await request.json())
            return HTMLResponse(await run_in_threadpool(offline_file, data, texts.language))
        except InputError as error:
            return PlainTextResponse(texts.error(error), status_code=422)
    except (LookupError, TypeError, ValueError, AttributeError):
        return Response(status_code=400)


ROUTE = Route("/offline", _download, methods=["POST"])
