"""The words for the five flags of a node, and the words that are easily mistaken for them."""

from perpend.graphs._marks import FLAGS

DAGITTY_FLAGS = {flag: flag for flag in FLAGS} | {
    "e": "exposure",
    "source": "exposure",
    "o": "outcome",
    "target": "outcome",
    "a": "adjusted",
    "l": "latent",
    "u": "latent",
    "unobserved": "latent",
    "s": "selected",
}
"""The flag that each of dagitty's words sets, whatever value it is given."""

_CHINESE_WORDS = {
    "exposure": "暴露 处理 處理 干预 干預 治疗 治療",
    "outcome": "结局 結局 结果 結果",
    "adjusted": "调整 調整 已调整 已調整 校正 已校正 控制 已控制",
    "latent": "隐 隱 潜 潛 隐藏 隱藏 隐含 隱含 潜在 潛在"
    " 未观测 未觀測 未观察 未觀察 未观测到 未觀測到 未被观测 未被觀測 未测量 未測量"
    " 不可观测 不可觀測 不可观察 不可觀察 无法观测 無法觀測",
    "selected": "选择 選擇 已选择 已選擇 被选择 被選擇 已被选择 已被選擇 样本选择 樣本選擇"
    " 筛选 篩選 已筛选 已篩選 样本筛选 樣本篩選 入选 入選 选中 選中",
}
_CHINESE_ENDINGS = ("", "的", "变量", "變量", "變數", "變項", "因素", "节点", "節點")

CHINESE_FLAGS = {
    word + ending: flag
    for flag, words in _CHINESE_WORDS.items()
    for word in words.split()
    for ending in _CHINESE_ENDINGS
}
"""The flag that each Chinese word sets, in simplified or traditional characters."""

LIKE_LATENT = ("hidden", "unmeasured")
LIKE_GIVEN = (
    *("observed", "given", "conditioned"),
    *("观测", "已观测", "给定", "觀測", "已觀測", "給定"),
)
"""What is observed belongs to a question, and not to the graph."""

YES = ("true", "yes", "1", "是")
NO = ("false", "no", "0", "否")
