"""The result of a comparison."""

from __future__ import annotations

import html
import json
import os
from typing import Any

from ._errors import Error
from ._library import Reply
from ._request import Request


class Finding:
    """What an error looks like, or what caused it. The further keys of its kind are attributes too."""

    __module__ = "tilescope"

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields
        self.kind: str = fields["kind"]
        self.message: str = fields["message"]

    def __getattr__(self, key: str) -> Any:
        try:
            return vars(self)["_fields"][key]
        except KeyError:
            raise AttributeError(f"this finding has no {key!r}") from None

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Finding {self.kind}: {self.message}>"


class Report:
    """It is true if it passed, prints as tilescope-cli's text, and shows in a notebook with its heatmaps."""

    __module__ = "tilescope"

    def __init__(self, request: Request | None, reply: Reply) -> None:
        self._request = request
        self._reply = reply
        self.passed: bool = reply.status == 0
        self.warnings: list[str] = reply.warnings

    @property
    def findings(self) -> list[Finding]:
        """Of a run, they are those of the first call at fault."""
        fields = self.to_dict()
        return [Finding(each) for part in fields.get("outputs", [fields]) for each in part.get("findings", [])]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        fields: dict[str, Any] = json.loads(self._reply.json)
        return fields

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self._reply.text.rstrip("\n")

    def __reduce__(self) -> tuple[type[Report], tuple[None, Reply]]:
        """Another process gets the result, and not the tensors."""
        return Report, (None, self._reply)

    def _repr_html_(self) -> str | None:
        return self._frame()

    def _frame(self, style: str = "") -> str | None:
        """Pictures take time and are rarely wanted, so they come from a second run. None if its values are others."""
        import tempfile

        if self._request is None:
            return None
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "report.html")
            try:
                if self._request.run(report=path).json != self._reply.json:
                    return None
            except Error:
                return None
            with open(path, encoding="utf-8") as file:
                # Without the base, a link within the page would lead to the notebook's address.
                page = file.read() + f'<base href="about:srcdoc"><style>{style}</style>'
        # A frame keeps the page's styles apart from the notebook's. The page grows when a call in it is opened.
        fit = "new ResizeObserver(([e]) => this.style.height = e.contentRect.height + 'px')"
        return (
            f'<iframe title="Tilescope report" style="width:100%;height:640px;border:0" srcdoc="{html.escape(page)}" '
            f'onload="{fit}.observe(this.contentDocument.documentElement)"></iframe>'
        )
