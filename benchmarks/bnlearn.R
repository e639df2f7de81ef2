# Rscript bnlearn.R TABLE: reads a job a line from standard input, and answers each on one line.
# An answer is the seconds, then any further values, with tabs between.
suppressMessages(library(bnlearn))
d <- read.csv(commandArgs(trailingOnly = TRUE), colClasses = "factor", check.names = FALSE)

jobs <- list(
  hc = function() narcs(hc(d)),
  tabu = function() t(arcs(tabu(d))),
  boot = function() nrow(boot.strength(d, R = 100, algorithm = "hc")),
  tests = function(...) vapply(strsplit(c(...), ","), function(names) {
    columns <- d[names]
    found <- if (length(names) > 2) ci.test(names[1], names[2], names[-(1:2)], columns, "mi")
             else ci.test(names[1], names[2], data = columns, test = "mi")
    found$statistic
  }, 0)
)

input <- file("stdin", "r")
while (length(line <- readLines(input, 1))) {
  words <- strsplit(line, "\t")[[1]]
  start <- Sys.time()
  answer <- do.call(jobs[[words[1]]], as.list(words[-1]))
  cat(as.numeric(Sys.time() - start, units = "secs"), as.character(answer), sep = "\t")
  cat("\n")
  flush(stdout())
}
