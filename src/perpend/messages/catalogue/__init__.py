"""The one catalogue: each key gives a `str.format` template in English and in Chinese."""

from perpend.messages.catalogue import _answers, _commands, _faults

CATALOGUE = _answers.TEXTS | _commands.TEXTS | _faults.TEXTS
