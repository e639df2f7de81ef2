"""What the explorer says. The page gets the entries `page.` in both languages."""

from perpend.messages.catalogue._commands import examples

TEXTS = {
    "help.explore": (
        "Open a graph or a model in the browser, and ask by clicking.\n"
        "\n"
        "The page is served to this machine alone, until Ctrl-C.",
        "在浏览器中打开图或模型，点击节点即可提问。\n\n页面只对本机提供，按 Ctrl-C 结束。",
    ),
    "examples.explore": examples("explore", "explore asia --port 0 --no-browser"),
    "option.port": ("Serve on this port; 0 is any free one", "使用此端口；0 表示任一空闲端口"),
    "option.no-browser": ("Print the address, and open no browser", "只打印地址，不打开浏览器"),
    "explore.serving": (
        "The explorer is at {url} until Ctrl-C.",
        "探索页面位于 {url}，按 Ctrl-C 结束。",
    ),
    "explore.port": (
        "Port {port} cannot be used: {reason}. Give another, or 0 for any.",
        "无法使用端口 {port}：{reason}。请换一个端口，或用 0 表示任一空闲端口。",
    ),
    "explore.bytes": (
        "The explorer takes at most {limit} MiB at once.",
        "探索页面一次最多接收 {limit} MiB。",
    ),
    "explore.large": (
        "The explorer shows at most {nodes:,} nodes and {edges:,} edges. The commands take "
        "larger graphs.",
        "探索页面最多显示 {nodes:,} 个节点和 {edges:,} 条边。更大的图请使用命令行。",
    ),
    "explore.request": (
        "The request has an invalid {key}.",
        "请求中的 {key} 有误。",
    ),
    "explore.gone": (
        "The server no longer has this graph. Open it again.",
        "服务器上已没有这个图，请重新打开。",
    ),
    "explore.busy": (
        "The server is busy with other questions. Try again.",
        "服务器正忙于其他问题，请重试。",
    ),
    "explore.slow": (
        "This was stopped after {seconds:g} s. The commands have no such limit.",
        "运行 {seconds:g} 秒后已中止。命令行没有这一时限。",
    ),
    "explore.died": (
        "This failed, perhaps for lack of memory. The terminal may show why.",
        "运行失败，可能是内存不足。原因可在终端中查看。",
    ),
    "explore.taken": ("There is a node {name} already.", "已有名为 {name} 的节点。"),
    "explore.reaches": (
        "Nodes that {x} reaches{given}: {count:,}. Now choose Y.",
        "{given}{x} 可到达 {count:,} 个节点。请再选择 Y。",
    ),
    "explore.open": ("This path is open: {path}", "这条路径是畅通的：{path}"),
    "explore.need_question": ("Choose X and Y first.", "请先选择 X 和 Y。"),
    "explore.need_node": (
        "Choose one node as X, to see its blanket.",
        "请选择一个节点作为 X，以查看它的马尔可夫毯。",
    ),
    "explore.paths": (
        "Open paths come first. Choose one to see it on the graph.",
        "畅通的路径排在前面。选中一条即可在图上查看。",
    ),
    "explore.implied": (
        "A statement for each pair that can be separated. Choose one to ask it.",
        "每对可分离的节点各列一条陈述。选中一条即可提问。",
    ),
    "explore.sets": (
        "The minimal sets that block the back-door paths from X to Y. Choose one to try it.",
        "能阻断 X 到 Y 的后门路径的极小调整集。选中一个即可试用。",
    ),
    "explore.evidence": (
        "Choose a state to make it evidence, and again to take it back. The tick is the prior.",
        "点击某个状态可将其设为证据，再次点击则撤销。竖线表示先验概率。",
    ),
    "explore.random": (
        "This graph has no CPTs or factors of its own, so random ones are used. Choose a state "
        "to make it evidence.",
        "此图没有自己的条件概率表或因子，这里使用随机生成的参数。点击某个状态可将其设为证据。",
    ),
    "explore.unset": (
        "Observed, but without a state, and so not used here: {names}.",
        "已观测但未指定状态，此处未使用：{names}。",
    ),
    "page.open": ("Open a file", "打开文件"),
    "page.examples": ("Examples", "示例"),
    "page.undo": ("Undo", "撤销"),
    "page.redo": ("Redo", "重做"),
    "page.save_text": ("Save text", "导出文本"),
    "page.save_svg": ("Save SVG", "导出 SVG"),
    "page.language": ("中文", "English"),
    "page.help": ("Keys", "快捷键"),
    "page.keys": (
        "Tab goes to the graph, and the arrow keys from node to node. On a node:\n"
        "\n"
        "Enter: use the chosen tool\n"
        "X, Y: put it on that side of the question\n"
        "O, L, S: observed, latent, selected\n"
        "E, B, U, here and on a second node: an arrow, ↔, an undirected edge\n"
        "F2: rename\n"
        "Delete: remove\n"
        "Shift and an arrow key: move\n"
        "\n"
        "N: a new node\n"
        "Esc: clear the question\n"
        "+, −, 0: zoom in, out, and to fit\n"
        "Ctrl-Z, Ctrl-Y: undo, redo",
        "按 Tab 进入图，用方向键在节点间移动。在节点上：\n"
        "\n"
        "Enter：使用当前工具\n"
        "X、Y：把它放到问题的这一侧\n"
        "O、L、S：已观测、隐变量、选择节点\n"
        "E、B、U（在起点和终点各按一次）：箭头、↔、无向边\n"
        "F2：重命名\n"
        "Delete：删除\n"
        "Shift 加方向键：移动\n"
        "\n"
        "N：新建节点\n"
        "Esc：清除问题\n"
        "+、−、0：放大、缩小、适应窗口\n"
        "Ctrl-Z、Ctrl-Y：撤销、重做",
    ),
    "page.close": ("Close", "关闭"),
    "page.ok": ("OK", "确定"),
    "page.rename": ("New name", "新名称"),
    "page.text": ("The graph as text", "图的文本"),
    "page.tools": ("Tools", "工具"),
    "page.graph": ("The graph", "图"),
    "page.views": ("Views", "视图"),
    "page.find": ("Find a node", "查找节点"),
    "page.not_found": ("No node is called {name}.", "没有名为 {name} 的节点。"),
    "page.arrange": ("Arrange", "重新布局"),
    "page.enlarge": ("Enlarge", "放大显示"),
    "page.fit": ("Fit", "适应窗口"),
    "page.smaller": ("Zoom out", "缩小"),
    "page.larger": ("Zoom in", "放大"),
    "page.clear": ("Clear question", "清除问题"),
    "page.start": (
        "Click a node to make it X, then another for Y.",
        "点击一个节点作为 X，再点击另一个作为 Y。",
    ),
    "page.empty": (
        "Type a graph, add nodes, or open a file.",
        "请输入一个图、添加节点，或打开文件。",
    ),
    "page.offline": (
        "The server does not answer. Start perpend explore again; your work is kept.",
        "服务器没有响应。请重新运行 perpend explore，已做的工作不会丢失。",
    ),
    "page.unsaved": (
        "The browser keeps nothing for this page, so save the text before you reload.",
        "浏览器无法为此页面保存数据，刷新前请先导出文本。",
    ),
    "page.mend": (
        "Correct the text first, or undo what you typed.",
        "请先改正文本，或撤销刚才的输入。",
    ),
    "page.is_selected": (
        "{name} is selected on, and so is given in every question.",
        "{name} 是选择节点，在每个问题中都已给定。",
    ),
    "page.tool.ask": ("Ask", "提问"),
    "page.tool.x": ("X", "X"),
    "page.tool.y": ("Y", "Y"),
    "page.tool.observe": ("Observed", "观测"),
    "page.tool.latent": ("Latent", "隐变量"),
    "page.tool.selected": (
        "Selected",
        "样本筛选",
    ),
    "page.tool.node": ("+ Node", "+ 节点"),
    "page.tool.->": ("→", "→"),
    "page.tool.<->": ("↔", "↔"),
    "page.tool.--": ("—", "—"),
    "page.name.->": ("Arrow", "箭头"),
    "page.name.<->": ("Hidden common cause", "隐藏的共同原因"),
    "page.name.--": (
        "Undirected edge",
        "无向边",
    ),
    "page.tool.rename": ("Rename", "重命名"),
    "page.tool.erase": ("Erase", "删除"),
    "page.hint.ask": (
        "Click X, then Y, then the nodes that are observed. A second click takes one back. Drag "
        "a node to move it.",
        "依次点击 X、Y 和已观测的节点，再次点击即可取消。拖动节点可移动它。",
    ),
    "page.hint.x": (
        "Click nodes to put them in X, or take them out.",
        "点击节点，将其加入或移出 X。",
    ),
    "page.hint.y": (
        "Click nodes to put them in Y, or take them out.",
        "点击节点，将其加入或移出 Y。",
    ),
    "page.hint.observe": ("Click nodes to observe them, or to stop.", "点击节点，切换是否被观测。"),
    "page.hint.latent": ("Click the nodes that cannot be measured.", "点击无法测量的节点。"),
    "page.hint.selected": (
        "Click the nodes that the data were selected on, such as being in hospital.",
        "点击用于筛选样本的节点，如“是否住院”。",
    ),
    "page.hint.node": (
        "Click an empty place for a new node, or a node to rename it.",
        "点击空白处新建节点；点击节点可重命名。",
    ),
    "page.hint.edge": (
        "Drag from one node to another, or click one and then the other.",
        "从一个节点拖到另一个节点，或先后点击两个节点。",
    ),
    "page.hint.rename": ("Click a node to rename it.", "点击节点可重命名。"),
    "page.hint.erase": ("Click a node or an edge to remove it.", "点击节点或边可将其删除。"),
    "page.tab.paths": ("Paths", "路径"),
    "page.tab.moral": (
        "Moral graph",
        "道德图",
    ),
    "page.tab.blanket": ("Blanket", "马尔可夫毯"),
    "page.tab.implied": ("Implied", "蕴含的陈述"),
    "page.tab.adjust": ("Adjustment", "调整集"),
    "page.tab.numbers": ("Numbers", "数值验证"),
    "page.tab.posterior": ("Posterior", "后验概率"),
    "page.tab.practice": ("Practice", "练习"),
    "page.number": ("Question {number}", "第 {number} 题"),
    "page.yes": ("Yes", "是"),
    "page.no": ("No", "否"),
    "page.check": ("Check", "提交"),
    "page.next": ("Next question", "下一题"),
    "page.try": ("Explore this graph", "探索这个图"),
    "page.score": ("Right: {right} of {count}", "已答 {count} 题，答对 {right} 题"),
    "page.seed": ("Set of questions", "题组"),
}
