"""The words of tables and their files."""

TEXTS = {
    "extra.missing": (
        "This needs {module}, from the extra {extra}. Install it with: pip install {packages}",
        "此功能需要可选依赖 {extra} 中的 {module}。请运行：pip install {packages}",
    ),
    "number.positive": (
        "{what} must be a number above 0, not {value}.",
        "{what} 必须是大于 0 的数，而不是 {value}。",
    ),
    "progress.count": ("{label}: {done:,} of {total:,}", "{label}：{done:,} / {total:,}"),
    # Files
    "file.no_table": (
        "Tables are not read from {suffix} files. Save it as CSV, TSV, Parquet or xlsx.",
        "不能从 {suffix} 文件读取数据表。请另存为 CSV、TSV、Parquet 或 xlsx。",
    ),
    "file.damaged": (
        "The file is damaged, or is not {format}: {reason}",
        "文件已损坏，或不是 {format} 格式：{reason}",
    ),
    "sheet.first": (
        "The sheet {name} was read. The workbook also has {others}; choose with"
        " [[--sheet|sheet=]].",
        "已读取工作表 {name}。工作簿中还有 {others}，可用 [[--sheet|sheet=]] 选择。",
    ),
    "sheet.unknown": ("There is no sheet {name}. {hint}", "没有工作表 {name}。{hint}"),
    "sheet.none": ("Only an xlsx workbook has sheets.", "只有 xlsx 工作簿才有工作表。"),
    "grid.separator": (
        "A separator is one character, and not a quote or a line break: {value}",
        "分隔符必须是单个字符，且不能是引号或换行：{value}",
    ),
    "grid.ragged": (
        "line {line}: The number of cells in this row is {cells}, but the table has {width}"
        " columns.",
        "第 {line} 行：这一行有 {cells} 个单元格，而表有 {width} 列。",
    ),
    "grid.quote": (
        "line {line}: A quote opens here and does not close at the end of a cell.",
        "第 {line} 行：这里的引号没有在单元格末尾闭合。",
    ),
    "grid.header_again": (
        "line {line}: This repeats the header. Remove it if two tables were joined.",
        "第 {line} 行：这一行与表头重复。如果文件由两张表拼接而成，请删去该行。",
    ),
    "grid.no_header": (
        "Line {line} looks like data, so the columns are named V1, V2 and so on. If it is a"
        " header, give [[--header|header=True]].",
        "第 {line} 行看起来是数据，因此各列依次命名为 V1、V2 等。如果它是表头，请使用"
        " [[--header|header=True]]。",
    ),
    "grid.title": (
        "What stands above line {line} was taken for a title.",
        "第 {line} 行之前的内容被视为标题，未读入。",
    ),
    "grid.foot": (
        "What stands from line {line} on was taken for a footnote.",
        "从第 {line} 行起的内容被视为脚注，未读入。",
    ),
    "grid.total": (
        "Line {line} was taken for a summary, and is left out.",
        "第 {line} 行被视为汇总行，未读入。",
    ),
    # Sources
    "data.type": (
        "Expected a table (a data frame, a 2-D array or a mapping of columns), not a value of"
        " type {type}.",
        "这里需要数据表（数据框、二维数组或由各列组成的映射），而不是 {type} 类型的值。",
    ),
    "data.path": (
        "Expected a table, not a path. Read a file with read_table.",
        "这里需要数据表，而不是路径。请用 read_table 读取文件。",
    ),
    "data.constructor": (
        "Make a table with perpend.table or perpend.read_table.",
        "请用 perpend.table 或 perpend.read_table 创建数据表。",
    ),
    "data.read_already": (
        "This table has been read already. Give the options with its source.",
        "这张表已经读入。请在读取原始数据时给出这些选项。",
    ),
    "data.empty": ("The table has no rows of data.", "表中没有数据行。"),
    "data.shape": (
        "An array must have two dimensions, and rows of one length.",
        "数组必须是二维的，且各行长度相同。",
    ),
    "data.large": (
        "A table can have at most {columns:,} columns and {cells:,} cells.",
        "数据表最多只能有 {columns:,} 列、{cells:,} 个单元格。",
    ),
    "data.twice": (
        "Columns {first} and {second} are both called {name}.",
        "第 {first} 列和第 {second} 列都叫 {name}。",
    ),
    "data.no_column": (
        "The column {column} must be a sequence with a value for each row.",
        "{column} 列必须是每行一个值的序列。",
    ),
    "data.length": (
        "The column {column} has {rows:,} rows, but {first} has {usual:,}.",
        "{column} 列有 {rows:,} 行，而 {first} 列有 {usual:,} 行。",
    ),
    "data.two_kinds": (
        "The column {column} can be only one of categorical, numeric and ignored.",
        "{column} 列只能指定为类别列、数值列或忽略中的一种。",
    ),
    # Weights and groups
    "data.two_roles": (
        "The column {column} is named twice. A column of weights or groups can have no other role.",
        "{column} 列被指定了两次。权重列或分组列不能兼作他用。",
    ),
    "data.role_name": (
        "{role} takes the name of one column of the table, not a value of type {type}.",
        "{role} 应为表中某一列的列名，而不是 {type} 类型的值。",
    ),
    "weights.blank": (
        "{place}: The weight is missing. Give the number of times that the row occurs, or 0.",
        "{place}：权重缺失。请填写该行出现的次数，或填 0。",
    ),
    "weights.negative": (
        "{place}: The weight {value} is negative. A weight says how often the row occurs.",
        "{place}：权重 {value} 是负数。权重表示该行出现的次数。",
    ),
    "weights.fraction": (
        "{place}: The weight {value} is not a whole number. A weight says how often the row"
        " occurs; shares and survey weights are not supported.",
        "{place}：权重 {value} 不是整数。权重表示该行出现的次数，不支持比例或抽样权重。",
    ),
    "weights.word": (
        "{place}: The weight {value} is not a number. A weight says how often the row occurs.",
        "{place}：权重 {value} 不是数。权重表示该行出现的次数。",
    ),
    "weights.large": (
        "{place}: The weights up to here add up to more than the limit of {limit:,}.",
        "{place}：到这一行为止，权重之和已超过上限 {limit:,}。",
    ),
    "weights.zero": (
        "Every weight in the column {column} is 0, so no rows are left.",
        "{column} 列的权重全为 0，没有可用的数据行。",
    ),
    "weights.dropped": (
        "Rows of weight 0, which are left out: {count:,}.",
        "有 {count:,} 行的权重为 0，未读入。",
    ),
    "weights.used": (
        "Each row counts as often as {column} says. Observations in all: {total:,}.",
        "每行按 {column} 列的频数计数，共 {total:,} 个观测。",
    ),
    "groups.blank": (
        "{place}: The group is missing. Every row must belong to one.",
        "{place}：组别缺失。每一行都必须属于某个组。",
    ),
    "groups.one": (
        "{place}: Every row is in the same group as this one. The column {column} must tell at"
        " least two groups apart.",
        "{place}：所有行都与这一行同组。{column} 列至少要分出两个组。",
    ),
    "groups.used": (
        "The rows fall into {count:,} groups by {column}.",
        "各行按 {column} 列分为 {count:,} 组。",
    ),
    # Cells and columns
    "cell.line": ("line {line}, column {column}", "第 {line} 行，{column} 列"),
    "cell.row": ("row {row}, column {column}", "第 {row} 个数据行，{column} 列"),
    "cell.no_number": (
        "{place}: {word} is not a number, though the column holds numbers. Correct it, or"
        " [[give --missing {word}, --categorical {column} or --ignore {column}|read the table"
        " with missing={word!r}, categorical={column!r} or ignore={column!r}]].",
        "{place}：该列是数值列，但 {word} 不是数。请改正，或[[使用 --missing {word}、"
        "--categorical {column} 或 --ignore {column}|在读取数据表时给出 missing={word!r}、"
        "categorical={column!r} 或 ignore={column!r}]]。",
    ),
    "cell.comma": (
        "{place}: The mark in {word} may group thousands or mark decimals. [[Give --decimal ."
        " or --decimal ,|Give read_table decimal='.' or decimal=',', or convert the column to"
        " numbers.]]",
        "{place}：{word} 中的符号可能是千位分隔符，也可能是小数点。[[请使用 --decimal . 或"
        " --decimal ,|请向 read_table 传入 decimal='.' 或 decimal=','，或先把该列转换为数值。]]",
    ),
    "cell.infinite": (
        "{place}: The value is infinite. Correct it, or [[give --missing inf|read the table"
        " with missing='inf']] to count it as missing.",
        "{place}：该值为无穷大。请改正，或[[用 --missing inf |在读取数据表时给出"
        " missing='inf'，]]把它当作缺失值。",
    ),
    "column.unknown": (
        "There is no column {name} in the table. {hint}{advice}",
        "表中没有 {name} 列。{hint}{advice}",
    ),
    "column.two_spellings": (
        "The column {name} is named in two Unicode forms, such as a composed and a decomposed"
        " accent. Spell it one way.",
        "{name} 列以两种 Unicode 形式出现（例如重音符号分别为组合形式和分解形式）。请统一写法。",
    ),
    "column.needed": (
        "The column {column} is left out: {reason}. To use it, [[give --categorical {column} or"
        " --numeric {column}|read the table with categorical={column!r} or"
        " numeric={column!r}]].",
        "{column} 列未被使用：{reason}。若要使用它，请[[给出 --categorical {column} 或"
        " --numeric {column}|在读取数据表时给出 categorical={column!r} 或"
        " numeric={column!r}]]。",
    ),
    "column.states": (
        "The column {column} has more than {limit:,} categories.",
        "{column} 列的类别超过了 {limit:,} 个。",
    ),
    "column.one_case": (
        "In the column {column}, {words} are read as one category. To keep them apart, [[give"
        " --categorical {column}|read the table with categorical={column!r}]].",
        "{column} 列中的 {words} 被当作同一类别。若要区分它们，请[[使用 --categorical"
        " {column}|在读取数据表时给出 categorical={column!r}]]。",
    ),
    "column.rising": (
        "The column {column} rises with every row. If it is an ID or a time, [[give --ignore"
        " {column}|read the table with ignore={column!r}]].",
        "{column} 列逐行递增。如果它是编号或时间，请[[使用 --ignore {column}|在读取数据表时给出"
        " ignore={column!r}]]。",
    ),
    "column.codes": (
        "These have few whole values, and were taken for numbers: {names}. If they are codes,"
        " [[give --categorical|read the table with categorical={names!r}]].",
        "这些列只有少数几个整数值，被当作数值处理：{names}。如果它们是代码，请[[使用"
        " --categorical|在读取数据表时给出 categorical={names!r}]]。",
    ),
    "column.cases": (
        "In the column {column}, {words} differ only in letter case or Unicode form, and are kept"
        " apart.",
        "{column} 列中的 {words} 只有大小写或字符形式（如全角、半角）不同，仍按不同类别处理。",
    ),
    "column.categorical": ("categorical", "类别"),
    "column.numeric": ("numeric", "数值"),
    "column.out": ("left out", "未使用"),
    "column.missing": ("{count:,} missing", "缺失 {count:,} 个"),
    "reason.id": ("an ID", "识别为 ID"),
    "reason.date": ("dates", "识别为日期"),
    "reason.text": ("free text", "自由文本"),
    "reason.constant": ("constant", "常量"),
    "reason.empty": ("empty", "空列"),
    "reason.many": ("too many categories", "类别过多"),
    "reason.ignored": ("ignored", "已忽略"),
    "reason.weights": ("the weights", "用作权重"),
    "reason.groups": ("the groups", "用作分组"),
    "reason.faulty": ("unreadable", "无法读取"),
    "data.title": ("Rows: {rows:,}. Columns: {columns:,}.", "共 {rows:,} 行、{columns:,} 列。"),
    "data.used": ("Rows used: {used:,} of {rows:,}.", "共 {rows:,} 行，使用了 {used:,} 行。"),
    "data.aside": ("{name} ({aside})", "{name}（{aside}）"),
    "data.categorical": ("Read as categories (how many):", "类别列（类别数）："),
    "data.numeric": ("Read as numbers:", "数值列："),
    "data.missing": ("With missing values (how many):", "含缺失值的列（缺失数）："),
    "data.were_out": (" Left out: {names}.", "未使用的列：{names}。"),
    "data.out": ("Left out:", "未使用的列："),
    "rows.counts": (
        "The column {column} looks like counts, but each row was counted once. If it says how"
        " often a row occurs, [[give --weights {column}|read the table with"
        " weights={column!r}]].",
        "{column} 列看起来是频数，但每行只计了一次。如果它表示该行出现的次数，请[[使用"
        " --weights {column}|在读取数据表时给出 weights={column!r}]]。",
    ),
    "rows.repeated_id": (
        "The column {column} looks like a repeated ID: {count:,} values in {rows:,} rows. If"
        " rows with the same value belong together, chance patterns look real; [[give --groups"
        " {column}|name it with groups={column!r}]].",
        "{column} 列看起来是重复出现的编号：{rows:,} 行中有 {count:,} 个不同的值。"
        "如果同值的行属于同一对象，偶然的关联会显得真实；请[[使用 --groups {column}|用"
        " groups={column!r} 指定分组]]。",
    ),
    "rows.copies": (
        "Only {count:,} of the {rows:,} rows differ in these columns. If the others are copies, as"
        " a join can make, chance patterns look real; drop them, or name their"
        " [[--groups|groups]].",
        "在这些列上，{rows:,} 行中只有 {count:,} 行互不相同。"
        "如果其余的行是副本（例如连接表时产生），"
        "偶然的关联会显得真实；请删去它们，或用 [[--groups|groups]] 指定分组。",
    ),
    "rows.series": (
        "Neighbouring rows are not independent: they are correlated in {names}, as in a time"
        " series, so chance patterns look real. Use differences or rows far apart, or name a"
        " column of long periods with [[--groups|groups=]].",
        "相邻的行并不独立：它们在 {names} 列上相关，如同时间序列，偶然的关联因此会显得真实。"
        "请改用差分或相隔较远的行，或用 [[--groups|groups=]] 指定一个划分较长时段的列。",
    ),
    "data.no_rows": (
        "This table keeps only the summary of how its columns were read, and none of their"
        " values. Use the data itself.",
        "这张表只保留了各列的读取说明，不含任何取值。请使用原始数据。",
    ),
}
