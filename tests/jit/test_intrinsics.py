"""Each intrinsic gives the same compiled as interpreted."""

import numpy as np

from perpend._jit import HOT, Kernel
from perpend._jit.intrinsics import LANES, add_ones, count_common, keep_common, ones_in, prefetch


def use_all(totals, lanes, rows, masks, sets, words):
    prefetch(rows, 1)
    add_ones(totals, lanes, rows, masks, 3)
    kept = keep_common(sets, 1, words, 2, 2 * LANES)
    none_kept = keep_common(sets, 2, words, 0, 2 * LANES)
    return kept, none_kept, count_common(sets, 1, words, 1, 2 * LANES), ones_in(masks[0])


def test_both_forms_agree():
    def results(function):
        random = np.random.default_rng(0)
        shapes = [LANES, (5, LANES), 4, (3, 2 * LANES), (3, 2 * LANES)]
        totals, lanes, masks, sets, words = (
            random.integers(2**63, size=shape, dtype=np.uint64) for shape in shapes
        )
        words[0] = 0
        answers = function(totals, lanes, np.array([4, 0, 2, 1], np.uint64), masks, sets, words)
        return answers, totals.tolist(), sets.tolist()

    assert results(Kernel(use_all).for_work(HOT)) == results(use_all)
    assert results(use_all)[0][:2] == (True, False)
