# Rscript ci_tests.R TABLE: reads a line of questions at a time, each "x,y,given,…", with tabs
# between. It answers with the seconds that bnlearn's default test took on them, and each G².
suppressMessages(library(bnlearn))
d <- read.csv(commandArgs(trailingOnly = TRUE), colClasses = "factor", check.names = FALSE)

statistic <- function(names) {
  found <- if (length(names) > 2) ci.test(names[1], names[2], names[-(1:2)], d[names])
           else ci.test(names[1], names[2], data = d[names])
  found$statistic
}

input <- file("stdin", "r")
while (length(line <- readLines(input, 1))) {
  questions <- strsplit(strsplit(line, "\t")[[1]], ",")
  start <- Sys.time()
  statistics <- vapply(questions, statistic, 0)
  cat(as.numeric(Sys.time() - start, units = "secs"), as.character(statistics), "\n")
  flush(stdout())
}
