"""A loopback stand-in for the Gemini service, spoken to by the real client.

    with GeminiStandIn() as stand_in:            # GEMINI_BASE_URL=stand_in.url, any key
        stand_in.script("Observation", hold="legal")
        stand_in.usual = MARKED
        stand_in.fault = "hang"

A call is known by its schema's title: Observation, Step or Probe. Unscripted, every field gets its
first or empty value, which adds nothing to the local result.
The server runs in threads, so it serves async tests, click commands and subprocesses alike.
"""

import json
import threading
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MARKER = "(Drafted by the stand-in.)"
MARKED = {"draft_kind": "opening", "draft": f"Sorry to hear it. {MARKER}"}
OUTAGES = ("429", "500", "503", "hang", "drop")
BAD_ANSWERS = ("refusal", "blocked", "cut_off", "not_json")

ERRORS = {
    "400": (400, "INVALID_ARGUMENT", "Unable to process input image."),
    "bad_key": (400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
    "region": (400, "FAILED_PRECONDITION", "User location is not supported for the API use."),
    "402": (402, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."),
    "403": (403, "PERMISSION_DENIED", "The caller does not have permission."),
    "404": (404, "NOT_FOUND", "The model is not found."),
    "429": (429, "RESOURCE_EXHAUSTED", "Quota exceeded."),
    "500": (500, "INTERNAL", "An internal error has occurred."),
    "503": (503, "UNAVAILABLE", "The model is overloaded."),
}
_EMPTY = {"string": "", "integer": 0, "boolean": False, "array": []}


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
        self.fault = None  # one of OUTAGES, BAD_ANSWERS or ERRORS, until it is set back
        self.usual = {}  # the fields of an Observation that nothing was scripted for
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

    @property
    def settings(self):
        return {"google_api_key": "key", "gemini_base_url": self.url}

    def call_from(self, path, headers, body):
        return Call(path, headers["x-goog-api-key"], body)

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
        if fault in ERRORS:
            return self.error(fault)
        if fault in ("blocked", "refusal"):
            return 200, self.refusal(fault)
        if fault == "not_json":
            return 200, self.completion("I would rather chat.")
        answer = json.dumps(self.answer(call))
        if fault == "cut_off":
            return 200, self.completion(answer[:-2], is_whole=False)
        return 200, self.completion(answer)

    def answer(self, call):
        blank = {
            name: field["enum"][0] if "enum" in field else _EMPTY[field["type"]]
            for name, field in call.schema["properties"].items()
        }
        with suppress(IndexError):
            return blank | self._scripts[call.title].popleft()
        return blank | (self.usual if call.title == "Observation" else {})

    def error(self, fault):
        code, status, message = ERRORS[fault]
        return code, {"error": {"code": code, "status": status, "message": message}}

    def refusal(self, fault):
        if fault == "blocked":
            return {"promptFeedback": {"blockReason": "SAFETY"}}
        return {"candidates": [{"finishReason": "SAFETY"}]}

    def completion(self, text, is_whole=True):
        content = {"role": "model", "parts": [{"text": text}]}
        finish_reason = "STOP" if is_whole else "MAX_TOKENS"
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
        stand_in = self.server.stand_in
        response = stand_in.respond(stand_in.call_from(self.path, self.headers, body))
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
