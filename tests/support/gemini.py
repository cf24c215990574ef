"""A loopback stand-in for the Gemini service, spoken to by the real client.

    with GeminiStandIn() as stand_in:            # GEMINI_BASE_URL=stand_in.url, any key
        stand_in.script("Observation", hold="legal")
        stand_in.script("Draft", opening="So sorry.")
        stand_in.fault = "hang"

A call is known by its schema's title: Observation, Draft, Step or Probe. Unscripted, it adds
nothing to the local reading, drafts the template followed by MARKER, and names no article.
The server runs in threads, so it serves async tests, click commands and subprocesses alike.
"""

import json
import threading
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MARKER = "(Drafted by the stand-in.)"
OUTAGES = ("429", "500", "503", "hang", "drop")
BAD_ANSWERS = ("refusal", "blocked", "cut_off", "not_json")

_ERRORS = {
    "400": (400, "INVALID_ARGUMENT", "Unable to process input image."),
    "bad_key": (400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
    "403": (403, "PERMISSION_DENIED", "The caller does not have permission."),
    "404": (404, "NOT_FOUND", "The model is not found."),
    "429": (429, "RESOURCE_EXHAUSTED", "Quota exceeded."),
    "500": (500, "INTERNAL", "An internal error has occurred."),
    "503": (503, "UNAVAILABLE", "The model is overloaded."),
}
_EMPTY = {"string": "", "integer": 0, "boolean": False}


@dataclass(frozen=True)
class Call:
    path: str
    api_key: str
    body: dict

    @property
    def schema(self):
        return self.body["generationConfig"]["responseJsonSchema"]

    @property
    def title(self):
        return self.schema["title"]

    @property
    def system(self):
        return "".join(part["text"] for part in self.body["systemInstruction"]["parts"])

    @property
    def data(self):
        return json.loads(self.body["contents"][0]["parts"][0]["text"])

    @property
    def images(self):
        parts = self.body["contents"][0]["parts"]
        return [part["inlineData"] for part in parts if "inlineData" in part]

    @property
    def text(self):
        """All that was sent, for checking that something was left out."""
        return json.dumps(self.body, ensure_ascii=False)


class GeminiStandIn:
    def __init__(self, delay=0.0):
        self.calls = []
        self.delay = delay
        self.fault = None  # one of OUTAGES, BAD_ANSWERS or _ERRORS, until it is set back
        self.gate = None  # a threading.Barrier or Event that every call waits at
        self._scripts = defaultdict(deque)
        self._closing = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def script(self, title, /, **fields):
        """Queue one answer for the schema of this title. Other fields keep their defaults."""
        self._scripts[title].append(fields)

    def calls_for(self, title):
        return [call for call in self.calls if call.title == title]

    def respond(self, call):
        """The status and body for a call, or None to close the connection without a word."""
        fault = self.fault
        self.calls.append(call)
        if self.gate:
            self.gate.wait()
        self._closing.wait(None if fault == "hang" else self.delay)
        if fault in ("hang", "drop"):
            return None
        if fault in _ERRORS:
            code, status, message = _ERRORS[fault]
            return code, {"error": {"code": code, "status": status, "message": message}}
        if fault == "blocked":
            return 200, {"promptFeedback": {"blockReason": "SAFETY"}}
        if fault == "refusal":
            return 200, {"candidates": [{"finishReason": "SAFETY"}]}
        if fault == "not_json":
            return 200, _completion("I would rather chat.", "STOP")
        answer = json.dumps(self._answer(call))
        if fault == "cut_off":
            return 200, _completion(answer[:-2], "MAX_TOKENS")
        return 200, _completion(answer, "STOP")

    def _answer(self, call):
        answer = {
            name: field["enum"][0] if "enum" in field else _EMPTY[field["type"]]
            for name, field in call.schema["properties"].items()
        }
        if call.title == "Draft":
            answer["opening"] = f"{call.data['template']} {MARKER}".strip()
        with suppress(IndexError):
            answer |= self._scripts[call.title].popleft()
        return answer


def _completion(text, finish_reason):
    content = {"role": "model", "parts": [{"text": text}]}
    return {
        "candidates": [{"content": content, "finishReason": finish_reason}],
        "usageMetadata": {
            "promptTokenCount": 100,
            "candidatesTokenCount": 20,
            "totalTokenCount": 120,
        },
        "modelVersion": "gemini-3.5-flash-lite",
    }


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # the client gave up waiting
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.stand_in.respond(
            Call(self.path, self.headers["x-goog-api-key"], body)
        )
        if response is None:
            self.close_connection = True
            return
        status, payload = response
        content = json.dumps(payload).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
