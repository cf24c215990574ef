"""A receiver of webhooks, which verifies each with the standard's own library."""

from base64 import b64encode

from aiohttp import web
from standardwebhooks import Webhook

from tests.support.loopback import Loopback

SECRET = f"whsec_{b64encode(b'a key of thirty-two bytes, sized').decode()}"


class WebhookReceiver(Loopback):
    def __init__(self):
        super().__init__()
        self.deliveries = []  # each one's id and body, with any repeats

    @property
    def settings(self):
        return {"webhook_url": f"{self.url}/hook", "webhook_secret": SECRET}

    @property
    def events(self):
        """In order of arrival, and each id once, as a real receiver would keep them."""
        return list(dict(self.deliveries).values())

    def types_for(self, reference):
        return [each["type"] for each in self.events if each["data"]["reference"] == reference]

    def routes(self):
        return [web.post("/hook", self.receive)]

    async def receive(self, request):
        assert request.content_type == "application/json"
        event = Webhook(SECRET).verify(await request.read(), dict(request.headers))
        self.deliveries.append((request.headers["webhook-id"], event))
        return web.Response(status=204)
