"""The wire formats of OpenAI's two APIs, Anthropic's messages and Gemini's generateContent.

Each reads a request into (instructions, prompt, image, schema, key), and writes a reply or an
error. An outcome is "stop", "truncated" or "refused".
"""

import base64
import json

INPUT_TOKENS, OUTPUT_TOKENS = 1200, 300
ROUTER_COST = 0.0421
JSON = "application/json"


class OpenAI:
    path = "/chat/completions"

    def read(self, body, headers):
        *system, user = body["messages"]
        content = user["content"]
        parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
        urls = [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]
        return (
            "".join(message["content"] for message in system),
            parts[0]["text"],
            base64.b64decode(urls[0].removeprefix("data:image/png;base64,")) if urls else None,
            body.get("response_format", {}).get("json_schema", {}).get("schema"),
            headers["api-key"] or headers["Authorization"].removeprefix("Bearer "),
        )

    def reply(self, body, text, outcome):
        refused = outcome == "refused"
        message = {
            "role": "assistant",
            "content": None if refused else text,
            "refusal": "I can't help with that." if refused else None,
        }
        finish = "length" if outcome == "truncated" else "stop"
        completion = {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 1767225600,
            "model": body["model"],
            "provider": "Upstream",
            "choices": [{"index": 0, "message": message, "finish_reason": finish}],
            "usage": {
                "prompt_tokens": INPUT_TOKENS,
                "completion_tokens": OUTPUT_TOKENS,
                "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
            },
        }
        if "/" in body["model"]:  # A router's name for a model.
            completion["usage"]["cost"] = ROUTER_COST
        return JSON, json.dumps(completion)

    def error(self, status, message):
        code = {401: "invalid_api_key", 429: "rate_limit_exceeded"}.get(status)
        kind = "server_error" if status >= 500 else "invalid_request_error"
        return {"error": {"message": message, "type": kind, "param": None, "code": code}}


class Responses(OpenAI):
    path = "/responses"

    def read(self, body, headers):
        *system, user = body["input"]
        parts = user["content"]
        urls = [part["image_url"] for part in parts if part["type"] == "input_image"]
        return (
            body.get("instructions", "") + "".join(str(each["content"]) for each in system),
            parts[0]["text"],
            base64.b64decode(urls[0].removeprefix("data:image/png;base64,")) if urls else None,
            body.get("text", {}).get("format", {}).get("schema"),
            headers["api-key"] or headers["Authorization"].removeprefix("Bearer "),
        )

    def reply(self, body, text, outcome):
        content = [{"type": "output_text", "text": text, "annotations": []}]
        message = {"id": "msg_1", "type": "message", "role": "assistant", "content": content}
        response = {"id": "resp_1", "object": "response", "created_at": 1767225600}
        response |= {"model": body["model"], "status": "completed", "output": [message]}
        usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
        return JSON, json.dumps(response | {"usage": usage})


class Anthropic:
    path = "/v1/messages"

    def read(self, body, headers):
        parts, system = body["messages"][0]["content"], body["system"]
        images = [part["source"]["data"] for part in parts if part["type"] == "image"]
        return (
            system if isinstance(system, str) else "".join(block["text"] for block in system),
            parts[0]["text"],
            base64.b64decode(images[0]) if images else None,
            body.get("output_config", {}).get("format", {}).get("schema"),
            headers["x-api-key"] or headers["Authorization"].removeprefix("Bearer "),
        )

    def reply(self, body, text, outcome):
        reason = {"stop": "end_turn", "truncated": "max_tokens", "refused": "refusal"}[outcome]
        stop = {"stop_reason": reason, "stop_sequence": None}
        usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": body["model"]}
        if not body.get("stream"):
            content = [{"type": "text", "text": text}]
            return JSON, json.dumps(message | stop | {"content": content, "usage": usage})
        opening = {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
        halves = text[: len(text) // 2], text[len(text) // 2 :]
        events = [
            ("message_start", {"message": message | opening}),
            ("content_block_start", {"index": 0, "content_block": {"type": "text", "text": ""}}),
            ("ping", {}),
            *(
                ("content_block_delta", {"index": 0, "delta": {"type": "text_delta", "text": half}})
                for half in halves
            ),
            ("content_block_stop", {"index": 0}),
            ("message_delta", {"delta": stop, "usage": {"output_tokens": OUTPUT_TOKENS}}),
            ("message_stop", {}),
        ]
        stream = (f"event: {k}\ndata: {json.dumps({'type': k} | data)}\n\n" for k, data in events)
        return "text/event-stream", "".join(stream)

    def error(self, status, message):
        kinds = {400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error"}
        return {
            "type": "error",
            "error": {"type": kinds.get(status, "api_error"), "message": message},
        }


class Gemini:
    path = ":generateContent"

    def read(self, body, headers):
        parts = body["contents"][0]["parts"]
        images = [part["inlineData"]["data"] for part in parts if "inlineData" in part]
        return (
            "".join(part["text"] for part in body["systemInstruction"]["parts"]),
            parts[0]["text"],
            base64.urlsafe_b64decode(images[0]) if images else None,
            body["generationConfig"].get("responseJsonSchema"),
            headers["x-goog-api-key"],
        )

    def reply(self, body, text, outcome):
        reason = {"stop": "STOP", "truncated": "MAX_TOKENS", "refused": "SAFETY"}[outcome]
        candidate = {"finishReason": reason, "index": 0}
        if outcome != "refused":
            candidate["content"] = {"role": "model", "parts": [{"text": text}]}
        usage = {
            "promptTokenCount": INPUT_TOKENS,
            "candidatesTokenCount": OUTPUT_TOKENS,
            "totalTokenCount": INPUT_TOKENS + OUTPUT_TOKENS,
        }
        return JSON, json.dumps({"candidates": [candidate], "usageMetadata": usage})

    def error(self, status, message):
        names = {400: "INVALID_ARGUMENT", 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED"}
        return {
            "error": {"code": status, "message": message, "status": names.get(status, "INTERNAL")}
        }


PROTOCOLS = (OpenAI(), Responses(), Anthropic(), Gemini())
