"""The words of tests of independence, and of testing a graph against data."""

TEXTS = {
    # Tests
    "test.rejected": (
        "{statement} is rejected at the level {alpha:g}: p {p}.",
        "在 {alpha:g} 的显著性水平下拒绝 {statement}：p {p}。",
    ),
    "test.kept": (
        "{statement} is not rejected at the level {alpha:g}: p {p}.",
        "在 {alpha:g} 的显著性水平下不拒绝 {statement}：p {p}。",
    ),
    "test.untestable": (
        "{statement} is untestable on these data.",
        "无法用这些数据检验 {statement}。",
    ),
    "test.no_proof": (
        "That is no proof of independence: a weak dependence needs more rows to show.",
        "这并不能证明独立：较弱的依赖需要更多数据才能显现。",
    ),
    "test.g2": ("G² = {statistic:.3f}, df = {df:,}", "G² = {statistic:.3f}，自由度 {df:,}"),
    "test.permutation": (
        "G² = {statistic:.3f}, df = {df:,}, with p from permutations within the strata",
        "G² = {statistic:.3f}，自由度 {df:,}；p 值来自层内置换检验",
    ),
    "test.partial_correlation": (
        "partial correlation {statistic:.4f}, t-test with df = {df:,}; it sees only linear"
        " dependence",
        "偏相关系数 {statistic:.4f}，t 检验的自由度 {df:,}；该检验只能发现线性依赖",
    ),
    "test.wilks": (
        "Wilks's test of the partial correlations: F = {statistic:.3f}, df = {df:,}",
        "偏相关的 Wilks 检验：F = {statistic:.3f}，自由度 {df:,}",
    ),
    "test.likelihood_ratio": (
        "likelihood ratio χ² = {statistic:.3f}, df = {df:,}; numbers enter linearly",
        "似然比 χ² = {statistic:.3f}，自由度 {df:,}；数值列按线性关系处理",
    ),
    "test.effect": (
        "effect size {effect:.3f}, on the scale of a correlation",
        "效应量 {effect:.3f}（与相关系数同一尺度）",
    ),
    "test.method": (
        "The method {method} is for categories, and these are numeric: {names}.",
        "方法 {method} 只适用于类别列，而这些是数值列：{names}。",
    ),
    "untestable.column": (
        "The column {column} is left out: {reason}.",
        "{column} 列未被使用：{reason}。",
    ),
    "untestable.no_rows": ("No row has all these columns.", "没有任何一行同时具备这些列的值。"),
    "untestable.strata": (
        "In each stratum of the given columns, one side never varies.",
        "在给定列的每一层中，总有一侧的取值不变。",
    ),
    "untestable.fixed": (
        "One side never varies in the rows that have both.",
        "在两侧都有值的行中，有一侧的取值不变。",
    ),
    "untestable.determined": (
        "One side is a linear function of the given columns.",
        "有一侧是给定列的线性函数。",
    ),
    "untestable.few": (
        "There are too few rows for any result to be significant.",
        "数据行太少，任何结果都不可能显著。",
    ),
    "untestable.mixed": (
        "No stratum has enough rows in which both sides vary beyond what the given columns fix.",
        "给定这些列之后，没有哪一层还有足够多两侧都在变化的行。",
    ),
    # falsify
    "falsify.latent": (
        "\nIf that node was not measured, mark it as latent.",
        "\n如果该节点未被测量，请把它标记为隐变量（latent）。",
    ),
    "falsify.many": (
        "The graph implies more than {limit:,} statements. Test a part of it.",
        "该图蕴含的陈述超过 {limit:,} 条，请只检验其中一部分。",
    ),
    "falsify.rejected": (
        "The data contradict the graph. Statements rejected: {count:,} of {tested:,}, at the level"
        " {alpha:g} with Holm's correction.",
        "数据与该图矛盾：经 Holm 校正，在 {alpha:g} 的显著性水平下，{tested:,} 条陈述中有"
        " {count:,} 条被拒绝。",
    ),
    "falsify.kept": (
        "The data do not contradict the graph. Statements rejected: {count:,} of {tested:,}, at the"
        " level {alpha:g} with Holm's correction.",
        "数据与该图不矛盾：经 Holm 校正，在 {alpha:g} 的显著性水平下，{tested:,} 条陈述中有"
        " {count:,} 条被拒绝。",
    ),
    "falsify.nothing": (
        "The graph implies no independence among its observed nodes, so there is nothing to test.",
        "该图不蕴含观测节点之间的任何独立性，因此没有可检验的内容。",
    ),
    "falsify.no_test": (
        "These data can test none of the graph's statements.",
        "这些数据无法检验该图的任何一条陈述。",
    ),
    "falsify.no_proof": (
        "That does not prove the graph: equivalent graphs pass alike, and so do extra edges.",
        "这并不能证明该图正确：等价的图同样能通过检验，多余的边也不会被发现。",
    ),
    "falsify.linear": (
        "Numbers are tested linearly, so a curve or a heavy skew can hide or fake a failure.",
        "数值列只检验线性依赖，因此非线性关系或严重偏态可能掩盖矛盾，也可能造成虚假的矛盾。",
    ),
    "falsify.unchecked": (
        "Statements that could not be tested, and so were not rejected: {count:,}.",
        "有 {count:,} 条陈述无法检验，因此没有被拒绝。",
    ),
    "falsify.rows": (
        "Rows: {rows:,}. Each test uses those that have its columns.",
        "共 {rows:,} 行；每项检验使用相关各列均不缺失的行。",
    ),
    "falsify.repairs": (
        "Likely missing, the most useful first:",
        "可能遗漏的边（按作用大小排序）：",
    ),
    "falsify.untestable": ("Untestable:", "无法检验："),
    "falsify.why": ("{statement}: {reason}", "{statement}：{reason}"),
    "falsify.failed": ("rejected", "拒绝"),
    "falsify.p": ("p", "p 值"),
    "falsify.holm": ("Holm's p", "校正后"),
    "falsify.effect": ("effect", "效应量"),
    "falsify.count": ("rows", "行数"),
    "falsify.test": ("test", "检验"),
    "falsify.statement": ("statement", "陈述"),
    "tested_by.g2": ("G²", "G²"),
    "tested_by.permutation": ("permuted", "置换"),
    "tested_by.partial_correlation": ("partial r", "偏相关"),
    "tested_by.likelihood_ratio": ("LR", "似然比"),
    "repair.hidden": ("a hidden cause, {edge}", "{edge}（隐藏共因）"),
    "repair.line": ("{choices}; failures left: {left:,}", "{choices}；剩余矛盾 {left:,} 条"),
}
