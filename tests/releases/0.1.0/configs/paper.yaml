# The tables of a paper, from every kind of measure. The Makefile beside this file drives it.
version: 1

inputs:
  hyp: news/summaries/*.txt
  ref: news/reference.txt
  source: news/source.txt

human:
  file: news/ratings.csv    # model-labelled, for want of people

settings:
  lang: en
  stem: true

measures:
  score:
    metrics: [rouge1, rouge2, rougeLsum]
  divergence:
    metrics: [js]
    stopwords: true
  pyramid auto:

scores:
  per-example: true
  output: results/scores.csv

compare:
  rank: true
  digits: 3
  output: [results/ranking.tex, results/ranking.md]

correlate:
  gold: content
  columns: ["*.recall", js, pyramid.auto]
  level: summary
  digits: 2
  output: results/correlations.md

report:
  output: results/report.html
