import math

import numpy as np
import pytest

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.decode.transcriber import SearchOptions, Transcriber
from tests.search.samples import LABELS, spell


def test_wider_views_outvote_a_fields_own_reading():
    widths = []

    def network(views):
        widths.extend(view.shape[2] for view in views)
        return [HtrError("this view failed"), spell("58"), spell("58")]

    transcriber = Transcriber(Alphabet(LABELS), None, SearchOptions())
    line, given = (
        [spell("58", doubts={0: ("1", 0.6)})],
        {"images": [np.ones((1, 8, 100), np.float32)], "network": network},
    )
    assert transcriber.read(line, **given)[0].text == "18" and not widths
    (reading,) = transcriber.read(line, pattern="[0-9]+", nbest=2, **given)
    assert widths == [80, 125, 155]
    assert [text for text, _ in reading.alternatives] == [reading.text, "18"] == ["58", "18"]
    assert math.exp(reading.score) == pytest.approx((0.4 + 1 + 1) / 3, abs=0.02)
