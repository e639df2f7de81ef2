# Rscript dagitty.R GRAPH_FILE SECONDS [EXPOSURE OUTCOME ...]
# Prints a line for each answer: its seconds, a tab, and the answer.
library(dagitty)
arguments <- commandArgs(trailingOnly = TRUE)
g <- dagitty(paste(readLines(arguments[1]), collapse = "\n"))
patience <- as.numeric(arguments[2])
ends <- matrix(arguments[-(1:2)], nrow = 2)

timed <- function(work) {
  start <- Sys.time()
  answer <- work()
  cat(as.numeric(Sys.time() - start, units = "secs"), "\t", answer, "\n", sep = "")
  flush(stdout())
}

one_set <- function(pair) {
  sets <- adjustmentSets(g, pair[1], pair[2], max.results = 1)
  if (length(sets)) paste(sets[[1]], collapse = " ") else "-"
}

separable_pairs <- function() {
  pairs <- lapply(impliedConditionalIndependencies(g), function(s) sort(c(s$X, s$Y)))
  length(unique(pairs))
}

start <- Sys.time()
in_time <- function() as.numeric(Sys.time() - start, units = "secs") < patience
if (ncol(ends)) {
  invisible(one_set(ends[, 1]))
  for (i in seq_len(ncol(ends))) if (i == 1 || in_time()) timed(function() one_set(ends[, i]))
} else {
  for (i in 1:5) if (in_time()) timed(separable_pairs)
}
