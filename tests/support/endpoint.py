"""The same stand-in, speaking OpenAI's chat completions."""

import json

from tests.support.gemini import ERRORS, Call, GeminiStandIn


class EndpointCall(Call):
    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def data(self):
        return json.loads(self.body["messages"][1]["content"][0]["text"])

    @property
    def images(self):
        urls = (part["image_url"]["url"] for part in self.body["messages"][1]["content"][1:])
        return [{"data": url.partition(",")[2]} for url in urls]


class EndpointStandIn(GeminiStandIn):
    @property
    def settings(self):
        return {"model_url": f"{self.url}/v1", "model": "stand-in"}

    def call_from(self, path, headers, body):
        return EndpointCall(path, headers["Authorization"].removeprefix("Bearer "), body)

    def error(self, fault):
        if fault == "region":
            return 403, {"error": {"code": "unsupported_country_region_territory", "message": ""}}
        status, _, message = ERRORS[fault]
        return status, {"error": {"code": None, "message": message}}

    def refusal(self, fault):
        if fault == "blocked":
            return _choice({"content": None}, "content_filter")
        return _choice({"content": None, "refusal": "I cannot help with that."}, "stop")

    def completion(self, text, is_whole=True):
        return _choice({"content": text}, "stop" if is_whole else "length")


def _choice(message, finish_reason):
    choice = {"index": 0, "message": {"role": "assistant", **message}}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": "stand-in",
        "choices": [choice | {"finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
    }
