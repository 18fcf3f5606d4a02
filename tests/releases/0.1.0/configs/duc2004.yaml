# DUC 2004, task 2: ROUGE-1.5.5 with -n 4 -w 1.2 -m -b 665, reported as recall.
# For task 1, the headlines, set byte-limit to 75. As for Perl, each line of a file is a sentence.
version: 1

inputs:
  hyp: pyramids/summaries/*    # a folder for each system, with a file for each topic
  ref: pyramids/references     # a folder for each topic, with a file for each reference

measures:
  score:
    preset: rouge155
    metrics: [rouge1, rouge2, rouge3, rouge4, rougeLsum, rougeW]
    stem: true
    byte-limit: 665

scores:
  columns: "*.recall"
