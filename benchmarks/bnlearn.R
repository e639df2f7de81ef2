# Rscript bnlearn.R TABLE: reads a job a line from standard input, and answers each on one line.
# An answer is the seconds, then any further values, with tabs between.
suppressMessages(library(bnlearn))
d <- read.csv(commandArgs(trailingOnly = TRUE), colClasses = "factor", check.names = FALSE)

jobs <- list(
  hc = function() narcs(hc(d)),
  tabu = function() t(arcs(tabu(d))),
  boot = function() nrow(boot.strength(d, R = 100, algorithm = "hc")),
  resampled = function(seed) {
    set.seed(as.integer(seed))
    t(arcs(tabu(d[sample(nrow(d), replace = TRUE), ])))
  },
  iamb = function(node) learn.mb(d, node, method = "iamb")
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
