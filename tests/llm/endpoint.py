"""An OpenAI-compatible endpoint on loopback that says what a test tells it to."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from bot.llm.endpoint import Endpoint

KEY = "sk-test-4f9a1c7e2b"
CAUSE = "The validation loader keeps its graphs. Wrap it in `torch.no_grad()`."


def reply(*causes, evidence=("CUDA out of memory",), questions=(), **more):
    fields = {"whose": "reporter", "evidence": evidence, "causes": causes, "questions": questions}
    return json.dumps(fields | more)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.heads.append((self.path, self.headers["Authorization"]))
        server.may_answer.wait(30)
        message = {"role": "assistant", "content": server.content}
        usage = {"prompt_tokens": 900, "completion_tokens": 100}
        body = server.body or json.dumps({"choices": [{"message": message}], "usage": usage})
        try:
            self.send_response(server.status)
            self.end_headers()
            while server.drips and not server.closing.wait(0.02):
                self.wfile.write(b"\n")
            self.wfile.write(body.encode())
        except ConnectionError:
            pass  # the client has given up

    def log_message(self, *_):
        pass


class FakeModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.heads = [], []
        self.content, self.status, self.body, self.drips = reply(CAUSE), 200, None, False
        self.may_answer, self.closing = Event(), Event()
        self.may_answer.set()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.env = {
            "ISSUE_MEDIC_LLM_URL": self.url,
            "ISSUE_MEDIC_LLM_MODEL": "tiny",
            "ISSUE_MEDIC_LLM_KEY": KEY,
        }
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def endpoint(self, **options):
        return Endpoint(url=self.url, model="tiny", key=KEY, **options)

    def __exit__(self, *_):
        self.closing.set()
        self.may_answer.set()
        self.shutdown()
        self.server_close()
