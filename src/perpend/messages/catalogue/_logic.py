"""The words of proofs, and of finding graphs for statements."""

TEXTS = {
    "prove.proved": (
        "Proved: {statement} follows from the premises.",
        "已证明：{statement} 可由前提推出。",
    ),
    "prove.refuted": (
        "Refuted: {statement} does not follow from the premises.",
        "有反例：{statement} 不能由前提推出。",
    ),
    "prove.unknown": (
        "Unknown: the rules do not prove {statement}.",
        "未知：用这些规则无法证明 {statement}。",
    ),
    "prove.absurd": (
        "A premise denies line {line}, so the assumption is false.",
        "第 {line} 行与一条前提矛盾，所以假设不成立。",
    ),
    "prove.graph": (
        "In this graph the premises hold, and it fails:",
        "在下面的图中，前提都成立，而该结论不成立：",
    ),
    "prove.realised": (
        "The same is true of almost every distribution that fits the graph.",
        "符合该图的几乎所有分布都是如此。",
    ),
    "prove.no_graph": (
        "No graph over these variables refutes it, though some distribution may.",
        "这些变量上的任何图都不是它的反例，但仍可能有某个分布构成反例。",
    ),
    "prove.gave_up": (
        "The search for a graph that refutes it was cut short.",
        "对反例图的搜索已达上限，未能完成。",
    ),
    "prove.if_positive": (
        "It follows if the distribution is strictly positive: give [[--positive|positive=True]].",
        "若分布严格为正，则可以推出：请使用 [[--positive|positive=True]]。",
    ),
    "proof.premise": ("premise", "前提"),
    "proof.assumption": ("assumption", "假设"),
    "proof.decomposition": ("decomposition", "分解律"),
    "proof.weak_union": ("weak union", "弱联合律"),
    "proof.contraction": ("contraction", "收缩律"),
    "proof.intersection": ("intersection", "相交律"),
    "proof.applied": ("{rule} of {lines}", "{rule}，由 {lines}"),
    "design.exact": (
        "These graphs imply the statements, and nothing that does not follow from them.",
        "下面的图蕴含所给的陈述，除其推论外不再蕴含任何陈述。",
    ),
    "design.inexact": (
        "No {kind} implies just the statements. These satisfy them, and imply more.",
        "没有恰好只蕴含所给陈述的{kind}。下面的图都符合这些陈述，但各自带来额外的陈述。",
    ),
    "design.heuristic": (
        "Past {limit} variables the search is heuristic: there may be other and better graphs.",
        "变量超过 {limit} 个时采用启发式搜索：可能还有别的图，也可能有更好的图。",
    ),
    "design.none": (
        "No {kind} satisfies the statements.",
        "没有任何{kind}符合这些陈述。",
    ),
    "design.either": ("DAG or undirected graph", "有向无环图或无向图"),
    "design.dag": (
        "DAG, the only one of its Markov equivalence class:",
        "DAG（其马尔可夫等价类中只有这一个）：",
    ),
    "design.class": (
        "DAG, one of {count:,} Markov equivalent ones:",
        "DAG（{count:,} 个马尔可夫等价的 DAG 之一）：",
    ),
    "design.undirected": ("Undirected graph:", "无向图："),
    "design.further": (
        "It also implies these, and what follows from them:",
        "它还蕴含下列陈述及其推论：",
    ),
    "design.nothing": ("No statement and no node is given.", "没有给出任何陈述或节点。"),
    "design.gave_up": (
        "The search was cut short with no graph found; there may be one. It is exhaustive for up to"
        " {limit} variables.",
        "搜索已达上限，仍未找到符合的图，但不排除其存在。变量不超过 {limit} 个时才会穷举。",
    ),
    "logic.type": (
        '{value} is not a statement. Write text such as "A ⊥ B | C", or make a Statement.',
        '{value} 不是一条陈述。请写成 "A ⊥ B | C" 这样的文本，或使用 Statement。',
    ),
    "logic.stranger": (
        "No premise names {names}. The premises name {known}.",
        "没有任何前提提到 {names}；前提中出现的变量是 {known}。",
    ),
    "design.empty": ("Graph with no edge:", "没有边的图："),
    "logic.one_goal": (
        "Exactly one statement can be proved at a time, and {count:,} are given.",
        "每次只能证明一条陈述，而这里给出了 {count:,} 条。",
    ),
    "logic.too_many": (
        "The statements can name at most {limit} variables, and name {count:,}: {names}",
        "陈述中最多只能出现 {limit} 个变量，而这里有 {count:,} 个：{names}",
    ),
    "logic.contradiction": (
        "The statements contradict each other. One denies {statement}, which the others imply:\n"
        "{proof}",
        "这些陈述互相矛盾：有一条否认 {statement}，而其余陈述可以推出它：\n{proof}",
    ),
}
