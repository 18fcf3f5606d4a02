# CNN/DailyMail: ROUGE-1.5.5 with -n 2 -m at full length, reported as F. What the papers call
# ROUGE-L is taken over sentences, and is rougeLsum here.
version: 1

inputs:
  hyp: news/summaries/*.txt
  ref: news/reference.txt

measures:
  score:
    preset: rouge155
    metrics: [rouge1, rouge2, rougeLsum]
    stem: true
    sentence-sep: ". "    # as your files mark sentences, such as <n> or <q>; the preset finds none

compare:
  baseline: lead
  rank: true
  percent: true
  digits: 2
