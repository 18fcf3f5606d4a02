# After Tauchmann and Mieskes (2020): how much do scores depend on the parts that are particular to
# a language? Each variant is tested against the full one.
version: 1

inputs:
  hyp: news/summaries/wordy.txt
  ref: news/reference.txt
  source: news/source.txt

settings:
  lang: en

variants:
  full: {stem: true, stopwords: true}
  no-stemming: {stem: false, stopwords: true}
  no-stopwords: {stem: true, stopwords: false}
  neither: {stem: false, stopwords: false}

measures:
  score:
    metrics: [rouge1, rouge2]
  divergence:
    metrics: [js]

compare:
  across: variants
  baseline: full
  columns: [rouge1.recall, rouge2.recall, js]
