# Short-answer grading, after Mieskes and Padó (2019): which ROUGE setting follows the grades best?
# A model wrote the answers in answers.csv and their grades.
version: 1

inputs:
  input: answers.csv
  hyp: answer
  ref: ref*    # every column whose name begins so

settings:
  lang: en

grid:
  stem: [true, false]
  stopwords: [true, false]
  multi-ref: [pool, best]

measures:
  score:
    metrics: [rouge1, rouge2, rouge3, rouge4, rougeL, rougeW, rougeS*, rougeSU*]

scores:
  per-example: true
  output: results/features.csv

sweep:
  gold: grade
  coefficient: kendall
  held-out: 0.3    # a share of the answers, or a second table
  output: ["-", results/sweep.csv]
