"""A panel with a control of each kind, which lists what Python held at each press."""

import json
import zlib

import ipywidgets as widgets

from murmel.widgets.panel import Panel, Text


class Form(Panel):
    def __init__(self, _edition=None):  # it stands in for a served page
        super().__init__()
        self._fields = [
            widgets.Text(description="Line"),
            widgets.Textarea(description="Lines"),
            widgets.RadioButtons(options=["ant", "bee", "cat"], description="Animal"),
            widgets.Dropdown(options=["a", "b", "c"], description="Letter"),
            widgets.IntSlider(description="Slider"),
            widgets.IntText(description="Number"),
        ]
        self._acts, self._shown = [], Text().add_class("acts")
        self._fields[0].on_msg(lambda *_enter: self._note())
        upload = self._upload("Upload", "", self._receive, many=True)
        self._lay_out(Panel(*self._fields), self._button("Go", self._note), upload, self._shown)

    def _note(self, act=None):
        self._acts.append(act or [field.value for field in self._fields])
        self._shown.show(json.dumps(self._acts))

    def _receive(self, files):
        self._note({name: zlib.crc32(content) for name, content in files.items()})
