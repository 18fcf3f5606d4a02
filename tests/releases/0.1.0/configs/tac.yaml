# TAC 2008 to 2011: ROUGE-1.5.5 with -n 4 -w 1.2 -m -2 4 -u -f A, on summaries of 100 words, with
# each reference left out in turn. ROUGE-2 and ROUGE-SU4 recall are the reported figures.
version: 1

inputs:
  hyp: pyramids/summaries/*
  ref: pyramids/references

measures:
  score:
    preset: rouge155
    metrics: [rouge2, rougeSU4]
    stem: true
    word-limit: 100
    multi-ref: jackknife-pool
  pyramid score:
    annotations: pyramids/annotations

scores:
  columns: ["*.recall", pyramid.modified]
