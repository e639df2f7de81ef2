"""The words of models, their CPTs and factors, and their files."""

TEXTS = {
    "model.only_graph": (
        "This needs a model, and a graph has no CPTs. random_model or example_model gives one.",
        "这里需要模型，而图本身没有条件概率表。可用 random_model 或 example_model 得到模型。",
    ),
    "model.expected": (
        "Expected a model, not a value of type {type}. read_model reads one from a file.",
        "这里需要模型，而不是 {type} 类型的值。可用 read_model 从文件读取模型。",
    ),
    "model.too_large": (
        "{what} would take {size}, and the limit is {limit}.",
        "{what}将占用 {size}，而上限是 {limit}。",
    ),
    "what.cpts": ("The CPTs", "这些条件概率表"),
    "what.factors": ("The factors", "这些因子"),
    "what.factors_at": (
        "The CPTs or factors, the largest at {node},",
        "这些条件概率表或因子（最大的在 {node} 处）",
    ),
    "what.sample": ("The sample", "该样本"),
    "what.sampler": ("The plan of the Gibbs sampler", "Gibbs 采样器的索引"),
    "what.chains": ("The tallies of so many chains", "这么多条链的统计量"),
    "model.cliques": (
        "The graph has more than {limit:,} maximal cliques.",
        "该图的极大团超过 {limit:,} 个。",
    ),
    "model.impossible": (
        "The product of the factors is zero in every state.",
        "各因子的乘积在所有状态下都为零。",
    ),
    "number.whole": (
        "{what} must be a whole number from {least} up, not {value}.",
        "{what} 必须是不小于 {least} 的整数，而不是 {value}。",
    ),
    "number.large": ("{what} can be at most {limit:,}.", "{what} 最大只能是 {limit:,}。"),
    "size.over": ("over {size}", "超过 {size}"),
    # States
    "states.bad": (
        "The states of {node} must be a list of distinct names, or a count up to {limit:,};"
        " not {value}.",
        "{node} 的状态必须是互不相同的名称组成的列表，或不超过 {limit:,} 的个数，而不是 {value}。",
    ),
    "states.mapping": (
        "states must map nodes to their states, and is a value of type {type}.",
        "states 必须是从节点到其状态的映射，而不是 {type} 类型的值。",
    ),
    "states.unknown": (
        "{node} has no state {state}. Its states are {states}. {hint}",
        "{node} 没有 {state} 这个状态。它的状态有 {states}。{hint}",
    ),
    "states.missing": (
        "No number is given for the state {state} of {node}.",
        "缺少 {node} 的状态 {state} 所对应的数。",
    ),
    "states.count": (
        "A key here has one state for each of the nodes: {count}.",
        "这里的键必须为每个节点各给出一个状态，共 {count} 个。",
    ),
    # CPTs and factors
    "cpt.mapping": (
        'A Bayesian network takes a dict such as {{"a": 0.3, "b | a": [0.1, 0.8]}}. For a graph'
        " with random CPTs, use random_model.",
        '贝叶斯网络需要形如 {{"a": 0.3, "b | a": [0.1, 0.8]}} 的字典。'
        "要为一个图生成随机的条件概率表，请用 random_model。",
    ),
    "factor.key": (
        '{key} does not name distinct nodes, as "c | a, b" or "a, b" does.',
        '{key} 没有给出互不相同的节点；正确的写法如 "c | a, b" 或 "a, b"。',
    ),
    "cpt.twice": ("{node} has two CPTs.", "{node} 有两张条件概率表。"),
    "cpt.no_parent": (
        "A parent of {node} has no CPT of its own. {cause}",
        "{node} 的某个父节点没有自己的条件概率表。{cause}",
    ),
    "factor.not_numbers": (
        "What is given for {name} is not a rectangular array of numbers.",
        "为 {name} 给出的不是规整的数值数组。",
    ),
    "factor.labelled": (
        "The labels given for {name} cannot be used. Give a plain array, in the states' order.",
        "无法使用为 {name} 给出的数据的标签。请按状态的顺序给出普通数组。",
    ),
    "cpt.whole_rows": (
        "{node} needs a number for each state. One alone does only for the states 0, 1.",
        "{node} 的每一行都要为每个状态各给一个数；只有状态为 0、1 时才能只写一个数。",
    ),
    "row.above_one": ("{row} holds {value:g}, which is above 1.", "{row} 中的 {value:g} 大于 1。"),
    "cpt.shape": (
        "The CPT of {node} has the shape {found}, and needs {wanted}.",
        "{node} 的条件概率表的形状是 {found}，而应当是 {wanted}。",
    ),
    "factor.shape": (
        "The factor {name} has the shape {found}, and needs {wanted}.",
        "因子 {name} 的形状是 {found}，而应当是 {wanted}。",
    ),
    "row.key": (
        "A row of {node} is keyed by one state for each of its parents: {count}.",
        "{node} 的每一行都应当为每个父节点各指定一个状态，共 {count} 个。",
    ),
    "row.twice": ("{row} is given twice.", "{row} 重复给出。"),
    "row.missing": ("{row} is missing.", "缺少 {row}。"),
    "row.not_finite": ("{row} holds {value}.", "{row} 中含有 {value}。"),
    "row.negative": ("{row} holds the negative number {value:g}.", "{row} 中含有负数 {value:g}。"),
    "row.sum": ("{row} sums to {total:.6g}, not 1.", "{row} 之和为 {total:.6g}，而不是 1。"),
    "row.rescaled": (
        "Rows that miss a sum of 1 by up to 0.01 were rescaled, in {names}.",
        "{names} 的条件概率表中有些行之和与 1 略有出入（不超过 0.01），已按比例归一化。",
    ),
    "factor.mapping": (
        'A Markov network takes a dict such as {{"a, b": [[3, 1], [1, 3]]}}, or a list of such'
        " pairs.",
        '马尔可夫网络需要形如 {{"a, b": [[3, 1], [1, 3]]}} 的字典，或由这种键值对组成的列表。',
    ),
    "factor.weights": (
        "{name} must hold finite numbers from 0 up, not all of them 0.",
        "{name} 中的数必须是有限的非负数，且不能全为 0。",
    ),
    # Factorisation
    "info.states": ("States:", "状态："),
    "factorize.count": (
        "Free parameters: {count}, against {joint} in the full joint distribution.",
        "自由参数 {count} 个；完整的联合分布则需要 {joint} 个。",
    ),
    "factorize.binary": ("These counts take two states a node.", "以上按每个节点两个状态计算。"),
    "factorize.confounded": (
        "A graph with ↔ has no such product. Write each hidden cause as a latent node.",
        "含 ↔ 的图没有这样的因子分解。请把每个隐藏共因写成隐变量节点。",
    ),
    "factorize.states": ("A model has states of its own.", "模型已有自己的状态，不能另行指定。"),
    "markov.title": (
        "The Markov network on the moral graph has the same joint, with Z = 1:",
        "道德图上的马尔可夫网络具有相同的联合分布，且 Z = 1：",
    ),
    "markov.underflow": (
        "Some products of CPTs are too small for a float, so the rarest states are inexact or"
        " impossible in the Markov network.",
        "某些条件概率表的乘积过小，超出了浮点数的范围，因此在马尔可夫网络中，"
        "概率极小的状态会不精确，甚至变为不可能。",
    ),
    "markov.already": (
        "Only a Bayesian network can be turned into a Markov network.",
        "只有贝叶斯网络才能转换为马尔可夫网络。",
    ),
    # Files
    "file.unwritable": ("The file cannot be written: {reason}", "无法写入该文件：{reason}"),
    "bif.no_type": (
        "{name} lacks its states, as in: type discrete [ 2 ] {{ yes, no }}; Only discrete"
        " variables are supported.",
        "{name} 缺少状态声明，如 type discrete [ 2 ] {{ yes, no }};（只支持离散变量）。",
    ),
    "bif.states": (
        "{name} declares {said:,} states and lists {found:,}.",
        "{name} 声明了 {said:,} 个状态，却列出了 {found:,} 个。",
    ),
    "bif.an_entry": (
        "a row, table, default or property",
        "一行概率，或 table、default、property",
    ),
    "bif.count": (
        "This entry of {name} needs {wanted:,} numbers, and has {found:,}.",
        "{name} 的这一项应有 {wanted:,} 个数，实际有 {found:,} 个。",
    ),
    "bif.number": (
        "{found}, in the CPT of {name}, is not a number.",
        "{name} 的条件概率表中，{found} 不是数。",
    ),
    "bif.noisy_max": (
        "{row} is missing. The block is a noisy-max, which is not supported.",
        "缺少 {row}。该块是 noisy-max 形式，不受支持。",
    ),
    "bif.odd_names": (
        "bnlearn, pgmpy or pyAgrum may refuse or misread this BIF file, because of the spaces or"
        " punctuation in {names}. XMLBIF holds any name, and bnlearn reads NET.",
        "下列名称含有空格或标点，bnlearn、pgmpy 或 pyAgrum 可能拒绝或误读该 BIF 文件：{names}。"
        "XMLBIF 可保存任意名称；若要供 bnlearn 读取，请改用 NET。",
    ),
    "declared.only_graph": (
        "Only the graph of this file can be read: {cause}",
        "只能读取该文件中的图：{cause}",
    ),
    "net.rescaled": (
        "Rows that do not sum to 1 are taken as weights and normalised, as Hugin does, in {names}.",
        "{names} 的条件概率表中有些行之和不为 1，已按 Hugin 的做法视为权重并归一化。",
    ),
    "xdsl.one_state": (
        "GeNIe needs two states a node, and will refuse the file, as these have one: {names}.",
        "GeNIe 要求每个节点至少有两个状态，而下列节点只有一个，因此它将无法打开该文件：{names}。",
    ),
    "write.respelt": (
        "Some names are changed, so that other programs can open the file: {names}. Perpend"
        " restores them when it reads the file.",
        "为使其他程序能打开该文件，某些名称已作改动：{names}。Perpend 读取该文件时会还原它们。",
    ),
    "write.suffix": (
        "The name must end in one of {choices}, perhaps with .gz after it.",
        "文件名必须以 {choices} 之一结尾，其后可以再加 .gz。",
    ),
    "write.graph_only": (
        "This format holds only the graph, so the CPTs or factors are left out.",
        "该格式只能保存图，条件概率表或因子未写入。",
    ),
    "write.cells": (
        "These are escaped, so that a spreadsheet or a terminal takes them as text: {names}.",
        "为使电子表格和终端把它们当作文本，下列名称已被转义：{names}。",
    ),
}
