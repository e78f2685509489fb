import pytest

from skimlight.install.secret import own_secret
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.app import create_app


@pytest.fixture
def client():
    return create_app(KnowledgeProvider(KnowledgeBase())).test_client()


@pytest.fixture
def post(client):
    def send(route, status=200, **body):
        headers = {"Authorization": f"Bearer {own_secret()}"}
        response = client.post(f"/v1/notebook/{route}", json=body, headers=headers)
        assert response.status_code == status, response.json
        return response.json

    return send
