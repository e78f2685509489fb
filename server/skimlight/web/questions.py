"""The routes for asking a page, and for the question model's download."""

from collections.abc import Callable

from flask import Blueprint, request

from skimlight import library
from skimlight.document import Json
from skimlight.document.fields import checked
from skimlight.document.json_form import load_object, parse_document
from skimlight.document.options import Question
from skimlight.questions.download import ModelDownload
from skimlight.web.answers import answer_json
from skimlight.web.queues import JobQueue

# A reader asks one question at a time, and each new one cancels the last.
MAX_WAITING_QUESTIONS = 3


def _ask_job() -> Callable[[], Json]:
    body = load_object(request.get_data(cache=False))
    asked, document = checked(body, Question), parse_document(body)
    return lambda: answer_json(library.ask(document, asked.question, top=asked.top), document)


def question_routes(model: ModelDownload) -> Blueprint:
    routes, queue = Blueprint("questions", __name__), JobQueue(MAX_WAITING_QUESTIONS)

    @routes.post("/ask")
    def ask() -> Json:
        return queue.run(_ask_job())

    @routes.post("/model")
    def get_model() -> Json:
        model.start()
        return answer_json(model.status())

    @routes.post("/model/cancel")
    def cancel_download() -> Json:
        model.cancel()
        return answer_json(model.status())

    return routes
