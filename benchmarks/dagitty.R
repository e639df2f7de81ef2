# Rscript dagitty.R GRAPH_FILE SECONDS [EXPOSURE OUTCOME ...]
# Prints a line for each answer: its seconds, a tab, and the answer.
library(dagitty)
arguments <- commandArgs(trailingOnly = TRUE)
g <- dagitty(paste(readLines(arguments[1]), collapse = "\n"))
patience <- as.numeric(arguments[2])
ends <- matrix(arguments[-(1:2)], nrow = 2)

timed <- function(work, summary) {
  start <- Sys.time()
  answer <- work()
  spent <- as.numeric(Sys.time() - start, units = "secs")
  cat(spent, "\t", summary(answer), "\n", sep = "")
  flush(stdout())
}

one_set <- function(i) adjustmentSets(g, ends[1, i], ends[2, i], max.results = 1)
members <- function(sets) if (length(sets)) paste(sets[[1]], collapse = " ") else "-"

counts <- function(statements) {
  paste(length(unique(lapply(statements, function(s) sort(c(s$X, s$Y))))), length(statements))
}

start <- Sys.time()
in_time <- function() as.numeric(Sys.time() - start, units = "secs") < patience
if (ncol(ends)) {
  invisible(one_set(1))
  for (i in seq_len(ncol(ends))) if (i == 1 || in_time()) timed(function() one_set(i), members)
} else {
  for (i in 1:5) if (in_time()) timed(function() impliedConditionalIndependencies(g), counts)
}
