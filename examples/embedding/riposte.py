"""libriposte through ctypes. Copy this file into your project."""

import ctypes
import json
import weakref
from collections.abc import Callable
from typing import Any


class RiposteError(Exception):
    """A call that failed. `status` is a riposte_status, and `reason` a word such as "cooldown"."""

    def __init__(self, status: int, answer: dict[str, Any]) -> None:
        self.status = status
        self.reason: str = answer["reason"]
        self.errors: list[dict[str, str]] = answer["errors"]
        super().__init__(
            "\n".join(f"{fault['pointer']}: {fault['detail']}".removeprefix(": ") for fault in self.errors)
        )


class Library:
    def __init__(self, path: str = "libriposte.so.0") -> None:
        self._c = ctypes.CDLL(path)

    def load_rules(self, ruleset: str) -> "Rules":
        """Takes the text of the file, since a float can't hold every number that a ruleset can."""
        return Rules(self, ruleset)

    def call(self, name: str, *arguments: object) -> Any:
        """Calls riposte_NAME, and gives its answer parsed."""
        return json.loads(self.call_for_text(name, *arguments))

    def call_for_text(self, name: str, *arguments: object) -> str:
        out = ctypes.c_char_p()
        status: int = self._c[f"riposte_{name}"](*arguments, ctypes.byref(out))
        text = out.value
        self._function("free_text")(out)
        if text is None:
            raise MemoryError
        if status != 0:
            raise RiposteError(status, json.loads(text))
        return text.decode()

    def new_handle(self, owner: object, kind: str) -> ctypes.c_void_p:
        """An empty handle, which is freed when its owner is."""
        handle = ctypes.c_void_p()
        weakref.finalize(owner, self._function(f"free_{kind}"), handle)
        return handle

    def _function(self, name: str) -> Callable[..., object]:
        function = self._c[f"riposte_{name}"]
        function.restype = None
        return function


class Rules:
    def __init__(self, library: Library, ruleset: str) -> None:
        self.library = library
        self.handle = library.new_handle(self, "rules")
        answer = library.call("load_rules", ruleset.encode(), ctypes.byref(self.handle))
        self.hash: str = answer["hash"]
        self.warnings: list[dict[str, str]] = answer["warnings"]

    def start(self, request: str) -> "Battle":
        return Battle(self, "start", request)

    def restore(self, save: str) -> "Battle":
        return Battle(self, "restore", save)


class Battle:
    def __init__(self, rules: Rules, how: str, text: str) -> None:
        self._library = rules.library
        self._handle = self._library.new_handle(self, "battle")
        self._library.call(how, rules.handle, text.encode(), ctypes.byref(self._handle))

    def options(self) -> list[dict[str, Any]]:
        """The choices that are due. It is empty once the battle is over."""
        return list(self._library.call("options", self._handle))

    def command(self, command: dict[str, Any]) -> None:
        self._library.call("command", self._handle, json.dumps(command).encode())

    def events(self, first: int = 0) -> list[dict[str, Any]]:
        return list(self._library.call("events", self._handle, ctypes.c_uint64(first)))

    def result(self) -> dict[str, Any]:
        return dict(self._library.call("result", self._handle))

    def round_digests(self) -> list[str]:
        return list(self._library.call("round_digests", self._handle))

    def claim(self) -> str:
        """The body to post to /v1/battles/{id}/verify."""
        return self._library.call_for_text("claim", self._handle)

    def save(self) -> str:
        return self._library.call_for_text("save", self._handle)
