import pytest

from scripts.harness.question_model import install_model
from skimlight.document import Document, Section
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.models.reranker import unload_reranker
from skimlight.web.app import create_app


@pytest.fixture
def page():
    lead = "A glacier is a mass of ice that flows downhill. Glaciers cover a tenth of the land."
    deposits = (
        "A moraine is a ridge of rock left by the ice. It can be a hundred metres high.",
        "Farmers seldom plough moraines, because the soil is full of boulders.",
    )
    motion = (
        "Many people have wondered how fast a glacier moves.",
        "A typical glacier advances about 25 centimetres a day. Meltwater lubricates the bed.",
    )
    sections = (Section((lead,), level=1), Section(deposits, "Deposits"), Section(motion, "Motion"))
    return Document(sections, "Glacier")


@pytest.fixture
def model(home):
    """The folder of the real model, installed."""
    yield install_model(home)
    unload_reranker()


@pytest.fixture
def client():
    return create_app(KnowledgeProvider(KnowledgeBase())).test_client()
